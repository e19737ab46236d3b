// The studio as a person uses it. The tests share one small scene, and each checks what is then on disk.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { kill, launch, program, Studio, serve } from "./driver";

const dir = mkdtempSync(join(tmpdir(), "studio-"));
// Blender waits while there is a file beside it, so that a render cannot end before it is cancelled.
const blender = join(mkdtempSync(join(tmpdir(), "blender-")), "held-blender");
writeFileSync(blender, '#!/bin/sh\nwhile [ -e "$0.held" ]; do sleep 0.1; done\nexec blender "$@"\n', { mode: 0o755 });
const flags = ["--sources", "builtin,placeholder", "--keep-warm", "0", "--blender", blender];
let server = await serve(dir, ...flags);
const browser = await launch();
const context = await browser.newContext({ viewport: { width: 900, height: 520 }, reducedMotion: "reduce" });
const page = await context.newPage();
const studio = new Studio(page, dir);
const troubles: string[] = [];
page.on("pageerror", (error) => troubles.push(error.message));
page.on("console", (message) => message.text().includes("Content Security Policy") && troubles.push(message.text()));
page.on("request", (request) => /^(blob|data):|^http:\/\/127\.0\.0\.1:/.test(request.url()) || troubles.push(request.url()));

after(async () => {
  await browser.close();
  await kill(server);
  for (const made of [dir, dirname(blender)]) rmSync(made, { recursive: true });
});

let broken = false;

/** Adds a test that goes on from where the one before it left the page, and so is skipped after a failure. */
function step(name: string, run: () => Promise<void>, skip = false) {
  test(name, { skip }, async (t) => {
    if (broken) return t.skip("an earlier step failed");
    broken = true;
    await run();
    broken = false;
  });
}

const near = (got: number, want: number, by: number) => assert.ok(Math.abs(got - want) <= by, `${got} is not within ${by} of ${want}`);
const asked = (id: string) => studio.file("graph.json").objects.find((one: { id: string }) => one.id === id);
const heading = (id: string) => {
  const [, , z = 0, w = 1] = studio.object(id).rotation;
  return ((2 * Math.atan2(z, w) * 180) / Math.PI + 720) % 360;
};

step("a description that fails keeps its text, and one that does not is drawn with its shortfalls marked", async () => {
  await page.goto(server.url);
  await page.getByText("None yet").waitFor();
  await page.getByLabel("Describe a scene").fill("?!");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  assert.equal(await page.getByLabel("Describe a scene").inputValue(), "?!");
  await studio.make("🙂 A mug on a table, a stool beside the table, and a zorblax");
  assert.deepEqual(await page.locator("mark").allTextContents(), ["zorblax"]);
  assert.match((await page.locator(".problem").textContent()) ?? "", /Choose another model/);
  await page.locator(".problem").click();
  await page.getByText("No model has that name").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

step("an edit in words is saved, and one that fails keeps its text", async () => {
  await studio.choose("zorblax");
  await studio.say("remove it");
  assert.deepEqual(studio.objects.map((one) => one.id).sort(), ["mug", "stool", "table"]);
  await assert.rejects(studio.say("remove the piano"), /piano/);
  assert.equal(await page.getByLabel("Change it in words").inputValue(), "remove the piano");
  await page.getByLabel("Change it in words").fill("");
  await studio.button("Dismiss").click();
  await studio.button("Frame").click();
});

step("a dragged thing carries what is on it, cannot end in another, and lands on what is under the pointer", async () => {
  const [table, mug] = [studio.object("table"), studio.object("mug")];
  const grip = studio.within("table", 1);
  grip[0] += mug.position[0] > grip[0] ? -0.3 : 0.3;
  await studio.hold(grip, [grip[0], grip[1] + 0.25, grip[2]]);
  await page.locator(".landing").waitFor();
  await studio.letGo();
  const moved = studio.object("table").position[1] - table.position[1];
  near(moved, 0.25, 0.1);
  near(studio.object("mug").position[1] - mug.position[1], moved, 1e-6);

  const { min } = studio.object("table").bounds;
  await studio.choose("stool");
  for (const [axis, value] of [["Y", min[1] + 0.05] as const, ["X", min[0] + 0.05] as const]) {
    await page.getByLabel(axis, { exact: true }).fill(value.toFixed(2)); // where a leg is
    await studio.press("Enter");
  }
  execFileSync(program, ["check", studio.run]);

  await page.locator("canvas").focus();
  await page.keyboard.press("Escape");
  await studio.hold(studio.within("mug"), studio.within("stool", 1.08));
  await studio.letGo();
  assert.equal(studio.object("mug").parent, "stool");
});

step("a thing is turned and scaled by its handles, and from the keyboard", async () => {
  await studio.choose("table");
  const [was, width] = [heading("table"), await page.getByLabel("Height").inputValue()];
  const pull = async (handle: string, x: number, y: number) => {
    const box = await page.locator(handle).boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + x, box.y + y);
    await studio.letGo();
  };
  await pull(".turn circle", 70, 0);
  const turned = heading("table");
  assert.ok(Math.abs(turned - was) > 10 && Math.abs(Math.sin((turned * Math.PI) / 15)) < 1e-6, `it faces ${turned}`);
  await pull(".scale rect", -25, 25);
  assert.ok(Number(await page.getByLabel("Height").inputValue()) < Number(width));
  await studio.press("[");
  near(heading("table"), (turned + 15) % 360, 1e-6);
});

step("a thing is pinned, recoloured, copied and deleted, with undo, redo and versions", async () => {
  await studio.press("p");
  assert.ok(asked("table").pose);
  await page.keyboard.press("ArrowLeft");
  await page.getByText("The table is pinned").waitFor();
  await studio.changing(() => studio.button("Navy").click());
  assert.equal(asked("table").color, "#27406b");
  await studio.press("Control+d");
  assert.equal(studio.objects.length, 4);
  await studio.press("Delete");
  assert.deepEqual(studio.objects.map((one) => one.id).sort(), ["mug", "stool", "table"]);
  await studio.press("Control+z");
  assert.equal(studio.objects.length, 4);
  await studio.press("Control+Shift+z");
  assert.equal(studio.objects.length, 3);
  await studio.button("Versions").click();
  await studio.changing(() => page.getByRole("button", { name: /^Pin table/ }).click());
  assert.equal(asked("table").color, undefined);
  await studio.button("Outline").click();
});

step("a model comes from the library or from a file, whose name stays text", async () => {
  await studio.choose("stool");
  const before = studio.object("stool").asset;
  await page.keyboard.press("m");
  await studio.changing(() => page.locator(".library .card[aria-current=false]").first().click());
  assert.notEqual(studio.object("stool").asset, before);
  await page.keyboard.press("Escape");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["v 0 0 0\nv .2 0 0\nv 0 .2 0\nv 0 0 .2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"], "<b id=leak>gem.obj"));
    return transfer;
  });
  await studio.changing(() => page.locator(".view").dispatchEvent("drop", { dataTransfer }));
  assert.ok(studio.objects.some((one) => one.asset.includes("gem")));
  await page.keyboard.press("Escape");
});

step("the time of day and the camera are the graph's", async () => {
  await page.getByLabel("Time of day").focus();
  await studio.press("End");
  assert.equal(studio.file("scene.json").light.time, "night");
  await studio.press("Control+z");
  await studio.button("Plan").click();
  await studio.changing(() => studio.button("Use this view as the camera").click());
  const [{ position, target, span }] = studio.file("graph.json").cameras;
  assert.ok(span > 0 && position[2] > target[2] && Math.abs(position[0] - target[0]) < 0.01);
  await page.locator(".gate").waitFor();
  await studio.button("3D").click();
});

step("every format is offered, and downloads", async () => {
  for (const [format, magic] of [["GLB", "glTF"] as const, ["OBJ", "PK"] as const]) {
    await studio.button("Export").click();
    assert.match((await page.locator("#exports").textContent()) ?? "", /GLB.*BLEND.*USD.*MJCF.*OBJ/);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: format }).click()]);
    assert.ok(readFileSync(await download.path(), "latin1").startsWith(magic));
  }
});

step(
  "a render can be cancelled, and then run to its end",
  async () => {
    writeFileSync(`${blender}.held`, "");
    await studio.button("Render").click();
    await studio.button("Draft").click();
    await studio.button("Start").click();
    await page.getByRole("progressbar").waitFor();
    await studio.button("Cancel").click();
    await page.getByText("This version has no picture yet").waitFor();
    assert.ok(!existsSync(join(studio.run, "hero.png")));
    rmSync(`${blender}.held`);
    await studio.button("Start").click();
    await page.getByText("There is no picture").or(page.getByText("Save the picture")).waitFor();
    assert.match((await page.getByRole("dialog").textContent()) ?? "", /Save the picture/);
    await page.waitForFunction(() => document.querySelector<HTMLImageElement>(".picture img:not(.preview)")?.naturalWidth);
    await page.keyboard.press("Escape");
  },
  spawnSync("sh", ["-c", "command -v blender"]).status !== 0,
);

step("a command beside it, a second tab, a reload and a killed server lose nothing", async () => {
  await studio.changing(async () => spawnSync(program, ["edit", studio.run, "add a book", "--no-render", "--offline", ...flags]));
  const other = new Studio(await context.newPage(), dir);
  await other.page.goto(page.url());
  await other.drawn();
  await studio.changing(() => other.say("add an apple"));
  await other.page.close();
  await page.getByLabel("Change it in words").fill("half a thought");
  await page.reload();
  assert.equal(await page.getByLabel("Change it in words").inputValue(), "half a thought");
  await kill(server);
  await page.getByText("The studio has stopped").waitFor();
  server = await serve(dir, ...flags);
  await page.goto(server.url);
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>(".card img")?.naturalWidth);
  await page.getByRole("link", { name: /A mug on a table/ }).click();
  for (const id of ["book", "apple"]) await studio.choose(id);
  await page.keyboard.press("Escape");
});

step("a zone is shuffled while the rest stays, and a variant is taken", async () => {
  await studio.button("Reword the description").click();
  await page.getByRole("textbox", { name: "Description" }).fill("A room with a desk, a stool and two boxes <img id=leak src=x>");
  await studio.press("Enter");
  assert.match((await page.locator(".prompt").textContent()) ?? "", /<img/);
  const before = studio.objects;
  const side = studio.object("desk").position[0] < 0 ? -1 : 1;
  await page.getByRole("combobox", { name: "Zone" }).selectOption(side < 0 ? "left half" : "right half");
  await studio.changing(() => studio.button("Shuffle this zone").click());
  const moved = before.filter((one) => studio.object(one.id).position.join() !== one.position.join());
  assert.ok(moved.length > 0 && moved.every((one) => one.parent || side * one.position[0] >= 0), JSON.stringify(moved));
  await studio.button("Plan").click();
  const front = await studio.at([0, -studio.file("scene.json").room.depth / 2, 0]);
  near((await page.locator(".overlay .name").boundingBox())?.y ?? 0, front.y, 30);
  await studio.button("Variants").click();
  await studio.changing(() => page.getByRole("button", { name: /Variant 3/ }).click());
  assert.equal(studio.file("scene.json").seed, 3);
  assert.equal(await page.locator("#leak").count(), 0);
  assert.deepEqual(troubles, []);
});

test("a missing token, a foreign page, a foreign host and a path outside the folder are refused", async () => {
  const own = new URL(server.url);
  assert.equal((await page.goto(`${own.origin}/api/studio`))?.status(), 401);
  assert.equal((await page.goto(`http://foreign.localhost:${own.port}${own.pathname}`))?.status(), 403);
  await page.goto(`${server.url}#${encodeURIComponent("../outside")}`);
  await page.getByText("is not a folder inside").waitFor();

  const foreign = createServer((_, response) => response.end("<p>Another site</p>")).listen(0, "127.0.0.1");
  await once(foreign, "listening");
  await page.goto(`http://127.0.0.1:${(foreign.address() as AddressInfo).port}/`).finally(() => foreign.close());
  const [answer] = await Promise.all([
    page.waitForResponse(`${server.url}api/scenes`),
    page.evaluate((action) => {
      const form = Object.assign(document.createElement("form"), { action, method: "POST" });
      document.body.append(form);
      form.submit();
    }, `${server.url}api/scenes`),
  ]);
  assert.equal(answer.status(), 403);
});
