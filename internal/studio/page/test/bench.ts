// What a person waits for, measured in the page with a window of a small laptop.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { kill, launch, program, Studio, serve } from "./driver";

const dir = mkdtempSync(join(tmpdir(), "studio-"));
const server = await serve(dir);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const studio = new Studio(page, dir);

const spread = (times: number[]) => {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)}, of ${times.length}`;
};

const system = await browser.newBrowserCDPSession();

/** Returns the milliseconds of processor time that the server has had, from Linux's ticks of 10 ms. */
function serverTime() {
  const fields = readFileSync(`/proc/${server.process.pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

/** Returns the same for the server, the page, and the process that draws, which without a GPU does so in software. */
async function processorTimes() {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  const of = (type: string) => processInfo.reduce((sum, one) => sum + (one.type === type ? 1000 * one.cpuTime : 0), 0);
  return [serverTime(), of("renderer"), of("GPU")];
}

/** Returns the milliseconds from the next Enter until a scene's frame has been handed to WebGL, and until its pixels are there. */
function timeFromEnter() {
  const times = new Promise<[number, number]>((done) => {
    const wait = (event: KeyboardEvent) => {
      const look = () => {
        const canvas = document.querySelector("canvas");
        if (!canvas || `#${canvas.dataset.scene}` !== location.hash) return setTimeout(look, 4);
        const [handed, gl] = [performance.now(), canvas.getContext("webgl2")];
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        done([handed - event.timeStamp, performance.now() - event.timeStamp]);
      };
      look();
    };
    addEventListener("keydown", wait, { once: true, capture: true });
  });
  return { times }; // in an object, so that the caller can wait for the listener without waiting for these
}

const rooms = ["A kitchen", "A cozy bedroom", "A home office", "A small cafe with five tables", "A cozy living room"];
const seen: [number, number][] = [];
const spent: number[][] = [];
await page.goto(server.url);
for (const text of rooms) {
  await page.getByLabel("Describe a scene").fill(text);
  await page.waitForTimeout(4000); // as long as typing takes
  const before = await processorTimes();
  const timed = await page.evaluateHandle(timeFromEnter);
  await page.keyboard.press("Enter");
  seen.push(await timed.evaluate(({ times }) => times));
  spent.push((await processorTimes()).map((time, i) => time - (before[i] ?? 0)));
  if (text !== rooms.at(-1)) await studio.button("All scenes").click();
}
console.log(`Enter to a furnished room, handed to WebGL: ${spread(seen.map(([handed]) => handed))}`);
console.log(`Enter to its pixels: ${spread(seen.map(([, drawn]) => drawn))}`);
for (const [i, who] of ["the server", "the page", "drawing"].entries())
  console.log(`  processor time of ${who}: ${spread(spent.map((times) => times[i] ?? 0))}`);

/** Lets some things go a little aside, and returns the milliseconds until each answer and until each is saved. */
async function drops(name: string, ids: string[]) {
  const times = { landed: [] as number[], saved: [] as number[], toLand: [] as number[], toSave: [] as number[] };
  let { stamp } = await (await fetch(`${server.url}api/scenes/${name}`)).json();
  for (const id of ids) {
    const [x, y, z] = studio.object(id).position;
    const operations = [{ op: "set-pose", things: [id], near: true, pose: { position: [x + 0.1, y - 0.1, z], yaw: 20 } }];
    const [start, before] = [performance.now(), serverTime()];
    const response = await fetch(`${server.url}api/scenes/${name}/edit`, { method: "POST", body: JSON.stringify({ stamp, operations }) });
    times.landed.push(performance.now() - start); // Its head comes with its first line.
    times.toLand.push(serverTime() - before);
    const last = JSON.parse((await response.text()).trim().split("\n").at(-1) ?? "");
    if (last.scene) times.saved.push(performance.now() - start);
    if (last.scene) times.toSave.push(serverTime() - before);
    stamp = last.scene?.stamp ?? stamp;
  }
  const line = (what: string, waited: number[], used: number[]) => `\n  ${what}: ${spread(waited)}; processor time: ${spread(used)}`;
  return line("answered", times.landed, times.toLand) + line("saved", times.saved, times.toSave);
}

const every = (n: number) =>
  studio.objects.filter((one, i) => i % Math.ceil(studio.objects.length / n) === 0 && !one.fixed).map((one) => one.id);
const frozen = await page.context().newCDPSession(page);
await frozen.send("Page.setWebLifecycleState", { state: "frozen" }); // or drawing in software would take both cores
console.log(`A drop among ${studio.objects.length} things:${await drops("cozy-living-room", every(24))}`);
await frozen.send("Page.setWebLifecycleState", { state: "active" });

const kinds = ["crate", "barrel", "hay bale", "traffic cone", "bucket"];
const objects = kinds.map((name) => ({ id: name.replace(" ", "-"), name, count: 1000, arrangement: "grid" }));
writeFileSync(join(dir, "yard.json"), JSON.stringify({ objects, ground: "gravel" }));
spawnSync(program, [
  "make",
  "--graph",
  join(dir, "yard.json"),
  "-o",
  join(dir, "yard"),
  "--no-render",
  "--offline",
  "--sources",
  "builtin,placeholder",
]);
const start = performance.now();
await page.goto(`${server.url}#yard`);
await studio.drawn();
const calls = await page.locator("canvas").getAttribute("data-calls");
console.log(`${studio.objects.length} things: opened in ${Math.round(performance.now() - start)} ms, and drawn in ${calls} calls`);
await browser.close();
console.log(`A drop among those:${await drops("yard", every(3))}`);
await kill(server);
rmSync(dir, { recursive: true });
