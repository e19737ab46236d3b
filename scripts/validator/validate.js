// Prints what the Khronos validator finds wrong with each GLB file named, and exits 1 if that is anything.
const { readFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { validateBytes } = require("gltf-validator");

const ERROR = 0;

(async () => {
  for (const path of process.argv.slice(2)) {
    const externalResourceFunction = async (uri) => new Uint8Array(readFileSync(join(dirname(path), uri)));
    const report = await validateBytes(new Uint8Array(readFileSync(path)), { externalResourceFunction });
    for (const issue of report.issues.messages.filter((m) => m.severity === ERROR)) {
      console.log(`${path}: ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
})();
