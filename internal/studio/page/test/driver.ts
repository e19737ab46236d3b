// Starts the program in SETPIECE and the Chromium in CHROMIUM, and works the page as a person does.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Page } from "playwright-core";
import type { Triple } from "../src/types";

export const program = process.env.SETPIECE ?? "setpiece";

/** Milliseconds after which a wait is taken to be endless. It only ends a test that has failed, so it is far over what a slow machine needs. */
export const patience = 300_000;

export interface Server {
  url: string;
  process: ChildProcess;
}

export async function serve(dir: string, ...flags: string[]): Promise<Server> {
  const child = spawn(program, ["studio", dir, "--offline", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  for await (const url of createInterface(child.stdout)) return { url, process: child };
  throw new Error(`${program} studio did not start`);
}

export async function kill(server: Server) {
  if (server.process.kill("SIGKILL")) await once(server.process, "exit");
}

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
    timeout: patience,
  });
}

/** An object of scene.json. */
export interface Saved {
  id: string;
  name: string;
  asset: string;
  position: Triple;
  rotation: number[];
  parent?: string;
  fixed: boolean;
  bounds: { min: Triple; max: Triple };
}

export class Studio {
  constructor(
    readonly page: Page,
    readonly dir: string,
  ) {
    page.setDefaultTimeout(patience);
  }

  /** The folder of the scene that is open. */
  get run() {
    return join(this.dir, decodeURIComponent(new URL(this.page.url()).hash.slice(1)));
  }

  file(name: string) {
    return JSON.parse(readFileSync(join(this.run, name), "utf8"));
  }

  get objects(): Saved[] {
    return this.file("scene.json").objects;
  }

  object(id: string): Saved {
    const found = this.objects.find((one) => one.id === id);
    if (!found) throw new Error(`scene.json has no ${id}`);
    return found;
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async make(text: string) {
    await this.page.getByLabel("Describe a scene").fill(text);
    await this.page.keyboard.press("Enter");
    await this.drawn();
  }

  async drawn() {
    await this.page.waitForFunction(() => {
      const name = document.querySelector("canvas")?.dataset.scene;
      return name && encodeURIComponent(name) === location.hash.slice(1);
    });
  }

  /** Does something, and waits until another state of the scene has been saved and drawn. */
  async changing(act: () => Promise<unknown>) {
    const before = await this.page.locator("canvas").getAttribute("data-stamp");
    await act();
    await this.page.locator(`canvas:not([data-stamp="${before}"]), [role=alert]`).first().waitFor();
    await this.page.getByText("Saved", { exact: true }).waitFor();
    const complaints = await this.page.getByRole("alert").allTextContents();
    if (complaints.length > 0) throw new Error(complaints.join("\n"));
  }

  press(key: string) {
    return this.changing(() => this.page.keyboard.press(key));
  }

  async say(text: string) {
    await this.page.getByLabel("Change it in words").fill(text);
    await this.press("Enter");
  }

  /** Selects a thing in the outline, whatever it is under. */
  async choose(id: string) {
    const search = this.page.getByLabel("Find a thing");
    await search.fill(id);
    await this.page.locator(`[role=treeitem][data-id="${id}"]`).click();
    await search.fill("");
    await this.page.locator("canvas").focus();
  }

  /** Returns where a point of the scene is on the page, once any frame that is due has been drawn. */
  at(point: Triple): Promise<{ x: number; y: number }> {
    return this.page.evaluate(`new Promise(requestAnimationFrame).then(() => setpiece.project(${point}))`);
  }

  /** Returns the point at some share of a thing's height, over its middle. */
  within(id: string, share = 0.5): Triple {
    const { min, max } = this.object(id).bounds;
    return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, min[2] + share * (max[2] - min[2])];
  }

  async click(point: Triple) {
    const { x, y } = await this.at(point);
    await this.page.mouse.click(x, y);
  }

  /** Presses at one point of the scene and moves to another, without letting go. */
  async hold(from: Triple, to: Triple) {
    const [start, end] = [await this.at(from), await this.at(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y);
  }

  letGo() {
    return this.changing(() => this.page.mouse.up());
  }
}
