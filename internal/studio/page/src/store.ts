// The state of the page. The scene in it is always one that the server has saved.

import { batch, computed, signal } from "@preact/signals";
import { json, scenePath, stream } from "./api";
import type { Edit, Poses, Progress, Scene, Studio } from "./types";
import { loadMeshes } from "./viewport/meshes";
import { remedyOf } from "./words";

export const studio = signal<Studio>();
export const scene = signal<Scene>();
export const things = computed(() => new Map(scene.value?.things.map((thing) => [thing.id, thing])));
export const selection = signal<string[]>([]);
export const selected = computed(() => selection.value.flatMap((id) => things.value.get(id) ?? []));
export const hovered = signal<string>();
export const viewMode = signal<"orbit" | "plan" | "camera">("orbit");
export const dialog = signal<"add" | "remodel" | "variants" | "render" | "keys">();
export const progress = signal<Progress>();

export interface Toast {
  kind: "error" | "warning" | "note";
  text: string;
  remedy?: string;
}

export const toasts = signal<Toast[]>([]);

export function dismiss(toast: Toast) {
  toasts.value = toasts.value.filter((other) => other !== toast);
}

export function tell(toast: Toast) {
  toasts.value = [...toasts.value.filter((other) => other.text !== toast.text).slice(-2), toast];
}

export const messageOf = (error: unknown) =>
  (error instanceof Error ? error.message : String(error)).replace(/^(edit|operations\[\d+\]): /, "");

export const complain = (error: unknown) => tell({ kind: "error", text: messageOf(error) });

/** A change that waits for its turn. Its ids follow the renumbering of those before it. */
interface Job {
  ids: string[];
  edit: (ids: string[]) => Edit;
  /** Where things are shown until it is saved. */
  poses?: Poses;
  /** Whether what it changes or adds is then selected. */
  selects?: boolean;
}

interface Queued extends Job {
  name: string;
  settle: (done: boolean) => void;
}

export const jobs = signal<Queued[]>([]);

/** The poses that are shown but not saved yet. */
export const unsaved = computed<Poses>(() => Object.assign({}, ...jobs.value.map((job) => job.poses)));

/** Has a change made after those that are waiting, and tells whether it was. */
export function change(job: Job): Promise<boolean> {
  const name = scene.value?.name;
  if (!name) return Promise.resolve(false);
  toasts.value = [];
  return new Promise((settle) => {
    const waiting = [...jobs.value];
    const last = waiting.at(-1);
    // A key that is held down makes one move, and not a long line of them.
    if (waiting.length > 1 && last?.poses && job.poses && last.ids.join() === job.ids.join()) waiting.pop()?.settle(true);
    jobs.value = [...waiting, { ...job, name, settle }];
    if (waiting.length === 0) void work();
  });
}

async function work() {
  let stamp = scene.value?.stamp;
  for (let job = jobs.value[0]; job; job = jobs.value[0]) {
    const current = job;
    try {
      for await (const news of stream(scenePath(job.name, "/edit"), { stamp, ...job.edit(job.ids) })) {
        progress.value = news.progress ?? progress.value;
        if (news.landed) {
          current.poses = news.landed;
          jobs.value = [...jobs.value];
        }
        if (news.scene) {
          stamp = news.scene.stamp;
          await loadMeshes(news.scene);
          batch(() => news.scene && arrive(news.scene, current));
        }
      }
      if (jobs.value[0] === job) throw new Error("The studio stopped before that was saved.");
      job.settle(true);
    } catch (error) {
      const dropped = jobs.value; // What follows was meant for the scene that this would have left.
      jobs.value = [];
      for (const other of dropped) other.settle(false);
      complain(error);
      void refresh();
    }
    progress.value = undefined;
  }
}

/** Shows the scene that a job has made, and says what is new about it. */
function arrive(next: Scene, job: Queued) {
  const renamed = new Map(Object.entries(next.renamed ?? {}));
  const now = (id: string) => renamed.get(id) ?? id;
  jobs.value = jobs.value.slice(1).map((waiting) => ({
    ...waiting,
    ids: waiting.ids.map(now).filter(Boolean),
    poses: waiting.poses && Object.fromEntries(Object.entries(waiting.poses).map(([id, pose]) => [now(id), pose])),
  }));
  const before = scene.value;
  if (before?.name !== next.name) return;
  const known = new Set([...before.shortfalls, ...before.notes].map((d) => d.text));
  if (next.versions.length > before.versions.length) {
    for (const d of next.notes) if (!known.has(d.text)) tell({ kind: "note", text: d.text });
    for (const d of next.shortfalls) if (!known.has(d.text)) tell({ kind: "warning", text: d.text, remedy: remedyOf(d) });
  }
  for (const text of next.moved ?? []) tell({ kind: "warning", text });
  scene.value = next;
  selection.value = (job.selects ? (next.changed ?? []) : selection.value.map(now)).filter((id) => things.value.has(id));
}

/** Shows a scene once its meshes are here. */
export async function show(next: Scene) {
  await loadMeshes(next);
  batch(() => {
    if (scene.value?.name !== next.name) viewMode.value = "orbit";
    selection.value = scene.value?.name === next.name ? selection.value : [];
    scene.value = next;
  });
}

/** Takes up what another tab or a command has done to the scene. */
export async function refresh() {
  const before = scene.value;
  if (!before || jobs.value.length > 0) return;
  // A failure shows in `connected`, or else in the next change.
  const next = await json<Scene | null>(scenePath(before.name, `?unless=${before.stamp}`)).catch(() => null);
  if (!next) return;
  await loadMeshes(next).catch(() => {}); // first, as the page may move on meanwhile
  if (scene.value === before && jobs.value.length === 0) await show(next).catch(() => {});
}

export async function listScenes() {
  studio.value = await json<Studio>("api/studio");
}

/** Makes a scene, or a new version of one, and goes to it. */
export async function make(input: { text?: string; scene?: string; seed?: number }, abort?: AbortSignal) {
  progress.value = { stage: "extract", done: 0, total: 0 };
  try {
    for await (const news of stream("api/scenes", input, abort)) {
      progress.value = news.progress ?? progress.value;
      if (news.scene) {
        selection.value = [];
        await show(news.scene);
        location.hash = encodeURIComponent(news.scene.name);
      }
    }
  } finally {
    progress.value = undefined;
  }
}
