// What a person can do to the scene. Each is a typed operation, which the server carries out.

import { computed } from "@preact/signals";
import { json, request, scenePath } from "./api";
import { change, jobs, scene, selected, selection, tell, things } from "./store";
import type { Drop, Model, Operation, Poses } from "./types";

export const apply = (operation: Operation) => change({ ids: [], edit: () => ({ operations: [operation] }) });

/** Applies an operation to some things, by default the selected ones. */
export function applyTo(operation: Operation, ids = selection.value, selects = false) {
  if (ids.length > 0) void change({ ids, selects, edit: (things) => ({ operations: [{ ...operation, things }] }) });
}

export const say = (text: string) => change({ ids: selection.value, selects: true, edit: (selected) => ({ text, selected }) });
export const remove = () => applyTo({ op: "remove" });
export const duplicate = () => applyTo({ op: "copy" }, selection.value, true);
export const resize = (factor: number) => applyTo({ op: "resize", times: { extent: factor } });
export const togglePin = () => applyTo({ op: "pin", off: selected.value.every((thing) => thing.pinned) });

/** Each shuffle has another seed, as the number of versions only grows. */
export const shuffleSeed = () => (scene.value?.versions.length ?? 0) + jobs.value.length;

export function setPose(ids: string[], pose: Drop) {
  return { things: ids.slice(0, 1), with: ids.slice(1), pose, near: true };
}

/** Lets some things go. They are shown at `poses` until the server says where they land. */
export function drop(ids: string[], pose: Drop, poses: Poses) {
  void change({ ids, poses, edit: (now) => ({ operations: [{ op: "set-pose", ...setPose(now, pose) }] }) });
}

/** Says so, if any of the selection is pinned. */
export function refusePinned(): boolean {
  const pinned = selected.value.find((thing) => thing.pinned);
  if (pinned) tell({ kind: "note", text: `The ${pinned.name} is pinned. Press P to free it.` });
  return pinned !== undefined;
}

export const currentVersion = computed(() => scene.value?.versions.find((version) => version.current));
export const canUndo = computed(() => scene.value?.versions.some((v) => v.number <= (currentVersion.value?.parent ?? 0)) ?? false);
export const canRedo = computed(() => scene.value?.versions.some((v) => v.parent === currentVersion.value?.number) ?? false);

export function undo() {
  if (canUndo.value || jobs.value.length > 0) void change({ ids: [], edit: () => ({ undo: true }) });
}

export function redo() {
  if (canRedo.value || jobs.value.length > 0) void change({ ids: [], edit: () => ({ redo: true }) });
}

export const restore = (number: number) => change({ ids: [], edit: () => ({ restore: number }) });

/** Adds a model to the scene, on a thing if one is given. */
export function add(model: Model, on?: string) {
  const edit = (targets: string[]) => {
    const stem = model.name.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
    const taken = new Set([...things.value.values()].map((thing) => thing.object));
    for (const id of ["ground", "wall", "ceiling", "room", ...(scene.value?.regions.map((region) => region.id) ?? [])]) taken.add(id);
    let id = stem;
    for (let n = 2; taken.has(id); n++) id = `${stem}-${n}`;
    const relations = targets.map((target) => ({ subject: [id], type: "on", target: [target] }));
    return { operations: [{ op: "add", objects: [{ id, name: model.name, asset: model.id }], relations }] };
  };
  return change({ ids: on ? [on] : [], selects: true, edit });
}

export async function upload(files: File[]): Promise<Model[]> {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  const { models, warnings } = await json<{ models: Model[]; warnings: string[] }>("api/models", form);
  for (const text of warnings) tell({ kind: "warning", text });
  return models;
}

export async function download(name: string, format: string) {
  const file = await (await request(scenePath(name, `/export/${format}`), {})).blob();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.type === "application/zip" ? `${name}-${format}.zip` : `${name}.${format}`;
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
