// How values are put into words.

import type { Diagnostic, Operation, Progress, Version } from "./types";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Makes words of an id such as "floor-lamp-2#3". */
export const spoken = (id: string) => id.replace(/(-\d+)*(#\d+)?$/, "").replaceAll("-", " ");

export const lacksModel = (d: Diagnostic) => d.code === "placeholder" || d.code === "substitute";

/** A remedy that is a command in the terminal is a click here. */
export const remedyOf = (d: Diagnostic) => (lacksModel(d) ? "choose another model for it, or drop in a file of your own" : d.remedy);

const stages: Record<string, string> = {
  extract: "Reading",
  resolve: "Finding models",
  solve: "Placing things",
  review: "Checking",
  render: "Rendering",
};

export const stageOf = (progress?: Progress) => stages[progress?.stage ?? ""] ?? "Working";

export function ago(time: string): string {
  const minutes = (Date.now() - Date.parse(time)) / 60_000;
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${Math.floor(minutes)} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString();
}

const verbs: Record<string, string> = { "set-pose": "move", paint: "recolour", remodel: "new model for", "set-camera": "set the camera" };

function sayOperation(operation: Operation): string {
  const ids = [operation.things, operation.with, operation.objects].flatMap((list) => (Array.isArray(list) ? list : []));
  const names = ids.map((one) => spoken(typeof one === "string" ? one : (one.name ?? one.id ?? "it")));
  const verb = operation.op === "pin" && operation.off ? "unpin" : (verbs[operation.op] ?? operation.op.replace("-", " the "));
  const light = Object.values(operation.light ?? {}).join(", ");
  if (light) return `light: ${light}`;
  return `${verb} ${names.length > 1 ? count(names.length, "thing") : (names[0] ?? operation.zone ?? operation.space ?? "")}`.trim();
}

/** Says what made a version. An edit by hand is recorded as its operations. */
export function sayVersion(version: Version): string {
  if (version.command === "render") return "Changed in its files";
  try {
    return capital((JSON.parse(version.text) as Operation[]).map(sayOperation).join(", "));
  } catch {
    return capital(version.text || version.command || "earlier version");
  }
}
