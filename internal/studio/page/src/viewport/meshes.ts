// The meshes that the page has, by the keys that the server gives them.

import { Box3, type BufferGeometry, Mesh, type MeshPhongMaterial, type MeshStandardMaterial } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { request, scenePath } from "../api";
import type { Scene } from "../types";
import { finishOf, surfaceOf } from "./finish";

/** A model with z up, in one part for each material. */
export interface Shape {
  parts: { geometry: BufferGeometry; material: MeshPhongMaterial }[];
  box: Box3;
}

const shapes = new Map<string, Shape>();
const nothing: Shape = { parts: [], box: new Box3() };

export const shapeOf = (key: string) => shapes.get(key) ?? nothing;

const keysOf = (scene: Scene) => new Set([...scene.things, ...scene.shell].map((one) => one.mesh));

/** Fetches, in one file, those of a scene's meshes that are not here yet. */
export async function loadMeshes(scene: Scene) {
  const missing = [...keysOf(scene)].filter((key) => !shapes.has(key));
  if (missing.length === 0) return;
  const file = await (await request(scenePath(scene.name, "/meshes"), missing)).arrayBuffer();
  const walls = new Set(scene.shell.filter((piece) => piece.at).map((piece) => piece.mesh));
  const finishes = new Map<MeshStandardMaterial, MeshPhongMaterial>();
  for (const node of (await new GLTFLoader().parseAsync(file, "")).scene.children) {
    const alike = new Map<MeshPhongMaterial, BufferGeometry[]>();
    node.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      const finish = finishes.get(part.material) ?? finishOf(part.material);
      finishes.set(part.material, finish);
      alike.set(finish, [...(alike.get(finish) ?? []), surfaceOf(part.geometry, part.material)]);
    });
    const shape: Shape = { parts: [], box: new Box3() };
    for (const [material, geometries] of alike) {
      const geometry = mergeGeometries(geometries).rotateX(Math.PI / 2); // glTF has y up.
      if (walls.has(node.name)) darkenTop(geometry);
      geometry.computeBoundingBox();
      shape.box.union(geometry.boundingBox ?? nothing.box);
      shape.parts.push({ geometry, material });
    }
    if (!shapes.has(node.name)) shapes.set(node.name, shape);
  }
}

/** Marks where a wall is cut off, as a drawing does. */
function darkenTop(wall: BufferGeometry) {
  const [position, normal, color] = [wall.getAttribute("position"), wall.getAttribute("normal"), wall.getAttribute("color")];
  wall.computeBoundingBox();
  for (let i = 0; i < position.count; i++) {
    if (Math.abs(normal.getZ(i)) > 0.9 && position.getZ(i) > (wall.boundingBox?.max.z ?? 0) - 1e-3) color.setXYZ(i, 0.09, 0.1, 0.12);
  }
}

/** Frees all meshes but those of a scene. */
export function keepOnly(scene: Scene) {
  const used = keysOf(scene);
  for (const [key, shape] of shapes) {
    if (used.has(key)) continue;
    shapes.delete(key);
    for (const { geometry, material } of shape.parts) {
      geometry.dispose();
      material.map?.dispose();
    }
  }
}
