// Prints what the Khronos validator finds wrong with each GLB file named, and exits 1 if that is anything.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

const ERROR = 0;

(async () => {
  for (const path of process.argv.slice(2)) {
    const report = await validateBytes(new Uint8Array(readFileSync(path)));
    for (const issue of report.issues.messages.filter((m) => m.severity === ERROR)) {
      console.log(`${path}: ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
})();
