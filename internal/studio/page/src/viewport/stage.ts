// A scene as three.js draws it. All copies of one mesh are drawn in one call for each of its materials.

import { Box3, Group, InstancedMesh, Matrix4, Mesh, Quaternion, type Ray, Raycaster, Vector3 } from "three";
import type { Piece, Pose, Poses, Scene, Thing } from "../types";
import { type Shape, shapeOf } from "./meshes";

/** One copy of a mesh: a thing, or a piece of the shell. */
export interface Body {
  id: string;
  thing?: Thing;
  piece?: Piece;
  shape: Shape;
  pose: Pose;
  matrix: Matrix4;
  /** Around it, in the world. */
  box: Box3;
  hidden: boolean;
  batch: InstancedMesh[];
  slot: number;
}

export interface Hit {
  body: Body;
  point: Vector3;
  /** Towards the side that the ray came from. */
  normal: Vector3;
  distance: number;
}

const unmoved: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
const surroundings = 2; // metres of land that are shown round a subject
const vanished = new Matrix4().makeScale(0, 0, 0);

export class Stage {
  readonly root = new Group();
  bodies = new Map<string, Body>();
  /** Around the things and any rooms. */
  readonly bounds = new Box3();
  /** Around what the scene is about: on land, that is without the trees that are strewn to the horizon. */
  readonly subject = new Box3();
  private riders = new Map<string, string[]>();
  private displaced: Poses = {};

  show(scene: Scene) {
    for (const old of this.root.children) if (old instanceof InstancedMesh) old.dispose();
    this.root.clear();
    this.bodies = new Map();
    this.riders = new Map();
    this.displaced = {};
    this.bounds.makeEmpty();
    const byMesh = new Map<string, (Thing | Piece)[]>();
    for (const one of [...scene.things, ...scene.shell]) append(byMesh, one.mesh, one);
    for (const [key, copies] of byMesh) {
      const shape = shapeOf(key);
      const batch = shape.parts.map(({ geometry, material }) => {
        const mesh = new InstancedMesh(geometry, material, copies.length);
        mesh.frustumCulled = false; // Its bounds change with every drag.
        mesh.receiveShadow = true;
        mesh.castShadow = copies.some((one) => "hold" in one && !one.wall) && !material.transparent; // Walls, and what is on them, let the sun in.
        this.root.add(mesh);
        return mesh;
      });
      for (const [slot, one] of copies.entries()) {
        const kind = "hold" in one ? { thing: one, pose: one } : { piece: one, pose: unmoved };
        const body: Body = { id: one.id, ...kind, shape, matrix: new Matrix4(), box: new Box3(), hidden: false, batch, slot };
        this.bodies.set(one.id, body);
        this.place(body, body.pose);
        if (body.thing || body.piece?.at) this.bounds.union(body.box);
        if (body.thing?.parent) append(this.riders, body.thing.parent, one.id);
      }
    }
    this.subject.makeEmpty();
    for (const { thing, box } of this.bodies.values()) if (scene.onLand && thing && !thing.scenery) this.subject.union(box);
    if (this.subject.isEmpty()) this.subject.copy(this.bounds);
    else this.subject.expandByVector(new Vector3(surroundings, surroundings, 0));
  }

  private place(body: Body, pose: Pose, factor = 1) {
    const scale = new Vector3(...(body.thing?.scale ?? [1, 1, 1])).multiplyScalar(factor);
    body.pose = pose;
    body.matrix.compose(new Vector3(...pose.position), new Quaternion(...pose.rotation), scale);
    body.box.copy(body.shape.box).applyMatrix4(body.matrix);
    this.upload(body);
  }

  private upload(body: Body) {
    for (const mesh of body.batch) {
      mesh.setMatrixAt(body.slot, body.hidden ? vanished : body.matrix);
      mesh.instanceMatrix.needsUpdate = true;
    }
  }

  /** Shows some things in other poses than the saved ones, and some of those larger by a factor. */
  displace(poses: Poses, grown: string[] = [], factor = 1) {
    for (const id of Object.keys({ ...this.displaced, ...poses })) {
      const body = this.bodies.get(id);
      if (body?.thing) this.place(body, Object.hasOwn(poses, id) ? (poses[id] ?? body.thing) : body.thing, grown.includes(id) ? factor : 1);
    }
    this.displaced = poses;
  }

  /** Hides the bodies that pass a test and shows the rest. */
  hide(test: (body: Body) => boolean) {
    for (const body of this.bodies.values()) {
      if (test(body) === body.hidden) continue;
      body.hidden = !body.hidden;
      this.upload(body);
    }
  }

  /** A number that is another whenever the stage looks otherwise, whatever its things are called. */
  get looks(): number {
    let sum = 0;
    for (const { hidden, matrix, batch } of this.bodies.values()) {
      let hash = batch[0]?.geometry.id ?? 0;
      for (const x of matrix.elements) hash = Math.imul(hash ^ (hash >>> 15) ^ Math.round(1e5 * x), 0x2c1b3c6d);
      sum += hidden ? 0 : hash;
    }
    return sum;
  }

  /** Returns some ids and those of all that they carry. */
  withLoads(ids: string[]): Set<string> {
    const all = new Set(ids);
    for (const id of all) for (const rider of this.riders.get(id) ?? []) all.add(rider);
    return all;
  }

  /** Returns where a ray first meets one of the bodies that show and pass a test. */
  pick(ray: Ray, test: (body: Body) => boolean): Hit | undefined {
    const entry = new Vector3();
    const near: [number, Body][] = [];
    for (const body of this.bodies.values()) {
      if (body.hidden || !ray.intersectBox(body.box, entry) || !test(body)) continue;
      near.push([body.box.containsPoint(ray.origin) ? 0 : entry.distanceTo(ray.origin), body]);
    }
    const caster = new Raycaster(ray.origin, ray.direction);
    let best: Hit | undefined;
    for (const [distance, body] of near.sort((a, b) => a[0] - b[0])) {
      if (best && distance > best.distance) break;
      for (const { geometry, material } of body.shape.parts) {
        const probe = new Mesh(geometry, material);
        probe.matrixWorld = body.matrix;
        const [hit] = caster.intersectObject(probe);
        if (!hit?.face || (best && hit.distance >= best.distance)) continue;
        const normal = hit.face.normal.clone().transformDirection(body.matrix.clone().invert().transpose());
        best = { body, point: hit.point, normal: normal.dot(ray.direction) > 0 ? normal.negate() : normal, distance: hit.distance };
      }
    }
    return best;
  }
}

function append<T>(lists: Map<string, T[]>, key: string, item: T) {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
