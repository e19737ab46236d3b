// What the server sends, as view.go and stream.go define it. Lengths are in metres, and z is up.

export type Triple = [number, number, number];

export interface Pose {
  position: Triple;
  rotation: [number, number, number, number];
}

export type Poses = Record<string, Pose>;

export interface Thing extends Pose {
  id: string;
  object: string;
  name: string;
  asset: string;
  mesh: string;
  scale: Triple;
  hold: "surface" | "floor" | "wall" | "level";
  parent?: string;
  space?: string;
  group?: string;
  color?: string;
  pinned?: boolean;
  wall?: string;
  backing?: boolean;
  scenery?: boolean;
}

export interface Piece {
  id: string;
  mesh: string;
  at?: Triple;
  inward?: Triple;
  low?: boolean;
  inner?: boolean;
}

export interface Region {
  id: string;
  name: string;
  outline: [number, number][];
  height: number;
}

export interface Diagnostic {
  code: string;
  object?: string;
  words?: string;
  /** In code points. */
  span?: { start: number; end: number };
  text: string;
  remedy: string;
}

export interface Version {
  number: number;
  parent?: number;
  current: boolean;
  command: string;
  text: string;
  time?: string;
}

export interface Camera {
  position: Triple;
  target: Triple;
  fov?: number;
  span?: number;
  aspect: number;
  hide?: string[];
}

export interface Light {
  kind: "directional" | "point" | "spot";
  color: Triple;
  /** How bright it makes what faces it, one metre away. */
  power: number;
  position: Triple;
  direction: Triple;
  /** The thing that gives it, if any. */
  of: string;
}

export interface Scene {
  name: string;
  stamp: string;
  prompt: string;
  seed: number;
  versions: Version[];
  rendered: boolean;
  faults: string[];
  shortfalls: Diagnostic[];
  notes: Diagnostic[];
  things: Thing[];
  shell: Piece[];
  regions: Region[];
  ground: string;
  indoors: boolean;
  onLand: boolean;
  light: { time?: string; weather?: string };
  lights: Light[];
  camera?: Camera;
  changed?: string[];
  renamed?: Record<string, string>;
  moved?: string[];
}

export interface Studio {
  folder: string;
  only: string;
  scenes: { scene: string; prompt: string; objects: number; changed: string }[];
  formats: string[];
  grounds: string[];
  times: string[];
  weathers: string[];
  noBlender: string;
}

export interface Model {
  id: string;
  name: string;
  source: string;
  size?: Triple;
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export interface Variant {
  seed: number;
  things: number;
  ok: boolean;
  /** A JPEG, in base 64. */
  picture: string;
}

export interface News {
  progress?: Progress;
  landed?: Poses;
  variant?: Variant;
  /** A PNG, in base 64. */
  preview?: string;
  scene?: Scene;
  error?: string;
}

/** One of package operation, in its JSON form. */
export type Operation = { op: string } & Record<string, unknown>;

export type Edit =
  { text: string; selected: string[] } | { operations: Operation[] } | { undo: true } | { redo: true } | { restore: number };

/** Where some things are let go: the pose of the first, which the others follow. */
export interface Drop {
  position: Triple;
  yaw: number;
}
