// The 3D view: its cameras, what is cut away for them, and drawing. A frame is drawn only when something has changed.

import { effect, signal, untracked } from "@preact/signals";
import {
  Box3,
  BoxGeometry,
  InstancedMesh,
  MathUtils,
  MeshStandardMaterial,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
  Scene as World,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { scene, viewMode } from "../store";
import type { Camera, Scene, Triple } from "../types";
import { Daylight, direction } from "./daylight";
import { finishOf, surfaceOf } from "./finish";
import { keepOnly } from "./meshes";
import { type Body, Stage } from "./stage";

/** Pixels at the top and at the bottom of the view, over which bars float. */
export const bar = 65;
const usualField = 38; // degrees
const up = new Vector3(0, 0, 1);

export class Viewport {
  readonly canvas = document.createElement("canvas");
  readonly stage = new Stage();
  /** Counts the frames, so that what is drawn over them can follow. */
  readonly frames = signal(0);
  /** Counts the scenes that have been put on the stage. */
  readonly staged = signal(0);
  readonly size = new Vector2(1, 1);
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  private readonly world = new World();
  private readonly daylight = new Daylight(this.world);
  private readonly eye = new PerspectiveCamera(usualField);
  private readonly plan = new OrthographicCamera();
  private readonly orbit: OrbitControls;
  private readonly pan: OrbitControls;
  private shown?: Scene;
  private due = false;
  /** What the last frame showed, and from where. */
  private drawn: { things?: string; view?: string } = {};
  /** Whether the view is one that was chosen for the whole scene, and so is to follow the window's size. */
  private fitted = true;

  constructor() {
    this.canvas.tabIndex = 0;
    this.canvas.ariaLabel = "The scene in 3D. Choose a thing in the outline, and move it with the arrow keys.";
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.renderer.debug.checkShaderErrors = false; // Each check waits for the compiler.
    this.world.add(this.stage.root);
    this.eye.up.copy(up);
    this.eye.position.set(0, -3, 1);
    this.orbit = this.controls(this.eye, MOUSE.ROTATE);
    this.orbit.maxPolarAngle = 0.53 * Math.PI;
    this.pan = this.controls(this.plan, MOUSE.PAN);
    this.pan.enableRotate = false;
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    effect(() => {
      const next = scene.value;
      if (next) untracked(() => this.show(next));
    });
    let mode = viewMode.value;
    effect(() => {
      const left = mode;
      mode = viewMode.value;
      untracked(() => this.enter(left));
    });
  }

  /** Draws one of each kind of finish, so that their shaders are ready when a description has been typed. */
  warmUp() {
    const samples = [{}, { transparent: true }, { alphaTest: 0.5 }].map((kind) => {
      const material = new MeshStandardMaterial(kind);
      const sample = new InstancedMesh(surfaceOf(new BoxGeometry(), material), finishOf(material), 1);
      return Object.assign(sample, { castShadow: !material.transparent, receiveShadow: true, frustumCulled: false });
    });
    this.world.add(...samples);
    this.renderer.shadowMap.needsUpdate = true;
    this.renderer.render(this.world, this.eye);
    this.world.remove(...samples);
    this.redraw();
  }

  private controls(camera: PerspectiveCamera | OrthographicCamera, drag: MOUSE) {
    const controls = new OrbitControls(camera, this.canvas);
    controls.zoomToCursor = true;
    controls.mouseButtons = { LEFT: drag, MIDDLE: MOUSE.PAN, RIGHT: drag };
    controls.addEventListener("change", () => {
      if (this.steered) this.leaveCamera();
      this.invalidate();
    });
    controls.addEventListener("start", () => (this.steered = true));
    controls.addEventListener("end", () => (this.steered = false));
    return controls;
  }

  /** Whether a person is moving the view now. */
  private steered = false;

  /** Makes the view a free one, from where it is. */
  private leaveCamera() {
    this.fitted = false;
    if (viewMode.value === "camera") viewMode.value = "orbit";
  }

  get camera() {
    return viewMode.value === "plan" ? this.plan : this.eye;
  }

  private show(next: Scene) {
    const made = (one?: Scene) => one && `${one.name} ${one.prompt} ${one.seed}`;
    const another = made(next) !== made(this.shown);
    if (next.name !== this.shown?.name) keepOnly(next);
    this.shown = next;
    this.stage.show(next);
    this.daylight.set(next, this.stage, viewMode.value === "plan");
    if (another || viewMode.value === "camera") this.reset();
    this.staged.value++;
    this.invalidate();
  }

  private enter(left: typeof viewMode.value) {
    this.orbit.enabled = viewMode.value !== "plan";
    this.pan.enabled = !this.orbit.enabled;
    if (viewMode.value !== "orbit" || left === "plan" || this.fitted) this.reset();
    const relit = (left === "plan") !== (viewMode.value === "plan");
    if (relit && this.shown) this.daylight.set(this.shown, this.stage, viewMode.value === "plan");
    this.invalidate();
  }

  private resize() {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0 || (clientWidth === this.size.x && clientHeight === this.size.y)) return;
    this.size.set(clientWidth, clientHeight);
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.eye.aspect = clientWidth / clientHeight;
    Object.assign(this.plan, { left: -this.eye.aspect, right: this.eye.aspect });
    if (this.fitted) this.reset();
    this.redraw();
  }

  /** Goes to the first view of the mode. A room is looked into from the side that its camera is on. */
  private reset() {
    const camera = this.shown?.camera;
    this.fitted = true;
    if (viewMode.value === "camera" && camera) return this.lookThrough(camera);
    const back = camera ? new Vector3(...camera.position).sub(new Vector3(...camera.target)) : direction(25, 0);
    let azimuth = MathUtils.radToDeg(Math.atan2(back.x, -back.y));
    if (this.shown?.indoors) {
      const square = 90 * Math.round(azimuth / 90);
      azimuth = square + (azimuth < square ? -32 : 32);
    }
    this.eye.fov = usualField;
    this.fit(this.stage.subject, direction(azimuth, this.shown?.indoors ? 30 + 14 * Math.min(1, this.shown.regions.length - 1) : 27));
  }

  /** The part of the view's height that the scene's camera fills. */
  private share(camera: Camera) {
    return 0.94 * Math.min((this.size.y - 2 * bar) / this.size.y, this.eye.aspect / camera.aspect);
  }

  /** The size, in pixels, of the picture that the scene's camera takes, while the view is through it. */
  get gate(): Vector2 | undefined {
    const camera = viewMode.value === "camera" ? this.shown?.camera : undefined;
    return camera && new Vector2(camera.aspect, 1).multiplyScalar(this.share(camera) * this.size.y);
  }

  private lookThrough(camera: Camera) {
    const [position, target] = [new Vector3(...camera.position), new Vector3(...camera.target)];
    const longLens = 6; // degrees, in place of an orthographic camera
    const half = Math.tan(MathUtils.degToRad(camera.fov || longLens) / 2);
    if (!camera.fov)
      position
        .sub(target)
        .setLength((camera.span ?? 1) / 2 / half)
        .add(target);
    this.eye.fov = MathUtils.radToDeg(2 * Math.atan(half / this.share(camera)));
    this.eye.position.copy(position);
    this.orbit.target.copy(target);
    this.eye.lookAt(target);
  }

  /** The view, as a graph's camera. */
  asCamera() {
    const round = (v: Vector3) => v.toArray().map((x) => Number(x.toFixed(3)));
    const aspect = Number(this.eye.aspect.toFixed(3));
    if (viewMode.value !== "plan")
      return { position: round(this.eye.position), target: round(this.orbit.target), fov: this.eye.fov, aspect };
    return { position: round(this.plan.position), target: round(this.pan.target), span: 2 / this.plan.zoom, aspect };
  }

  /** Brings some things into view, or all if none are given. */
  frame(ids: string[]) {
    const box = new Box3();
    for (const id of ids) box.union(this.stage.bodies.get(id)?.box ?? box);
    if (box.isEmpty()) {
      if (viewMode.value === "camera") viewMode.value = "orbit";
      this.reset();
    } else {
      this.leaveCamera();
      this.fit(box.expandByScalar(0.3 * box.getSize(new Vector3()).length()), this.eye.position.clone().sub(this.orbit.target).normalize());
    }
    this.invalidate();
  }

  private fit(box: Box3, back: Vector3) {
    if (box.isEmpty()) return;
    const [center, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
    const room = Math.max(0.5, 1 - (2 * bar) / this.size.y); // of the height, between the bars that float over the view
    if (viewMode.value === "plan") {
      this.plan.position.copy(center).setZ(this.stage.bounds.max.z + 5);
      this.pan.target.copy(center).setZ(0);
      this.plan.zoom = Math.min((2 * (this.size.y - 200)) / this.size.y / size.y, (1.8 * this.eye.aspect) / size.x);
      this.pan.update();
      return;
    }
    const right = up.clone().cross(back).normalize();
    const above = back.clone().cross(right);
    const slope = Math.tan(MathUtils.degToRad(this.eye.fov) / 2);
    const corners = cornersOf(box);
    let distance = 0;
    // What is near looks larger, so the middle of the picture is found by steps.
    for (let step = 0; step < 3; step++) {
      const offsets = corners.map((corner) => corner.clone().sub(center));
      const needs = (o: Vector3) => Math.max(Math.abs(o.dot(above)) / room, Math.abs(o.dot(right)) / (0.94 * this.eye.aspect)) / slope;
      distance = Math.max(...offsets.map((o) => o.dot(back) + needs(o)));
      for (const axis of step < 2 ? [right, above] : []) {
        const seen = offsets.map((o) => (o.dot(axis) * distance) / (distance - o.dot(back)));
        center.addScaledVector(axis, (Math.min(...seen) + Math.max(...seen)) / 2);
      }
    }
    this.orbit.target.copy(center);
    this.eye.position.copy(center).addScaledVector(back, distance);
    this.orbit.update();
  }

  zoom = (factor: number) => {
    this.leaveCamera();
    (this.pan.enabled ? this.pan : this.orbit).dollyIn(1 / factor ** 2);
  };

  /** Takes one step round the scene, or across its plan. */
  step(right: number, ahead: number) {
    this.leaveCamera();
    if (this.pan.enabled) return this.pan.pan(-40 * right, 40 * ahead);
    this.orbit.rotateLeft(-0.2 * right);
    this.orbit.rotateUp(0.1 * ahead);
  }

  /** Returns the ray through a point of the canvas. */
  ray(at: Vector2): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * at.x) / this.size.x - 1, 1 - (2 * at.y) / this.size.y), this.camera);
    return caster.ray;
  }

  /** Returns where a point is on the canvas, unless it is behind the camera. */
  project(point: Vector3): Vector2 | undefined {
    const { x, y, z } = point.clone().project(this.camera);
    return Math.abs(z) <= 1 ? new Vector2(((1 + x) / 2) * this.size.x, ((1 - y) / 2) * this.size.y) : undefined;
  }

  onPage(point: Triple) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.project(new Vector3(...point))?.add(new Vector2(left, top));
  }

  /** Asks for a frame, even if it would be the same as the last. */
  redraw() {
    this.drawn = {};
    this.invalidate();
  }

  /** Asks for a frame. */
  invalidate() {
    if (!this.due) requestAnimationFrame(() => this.draw());
    this.due = true;
  }

  private draw() {
    this.resize(); // While a frame is still due, so that it asks for no other.
    this.due = false;
    if (!this.shown || !this.canvas.isConnected) return;
    const { center, radius } = this.stage.bounds.getBoundingSphere(new Sphere());
    const distance = this.camera.position.distanceTo(center);
    this.camera.near = Math.max(0.02, Math.min(distance, this.eye.position.distanceTo(this.orbit.target)) / 50);
    this.camera.far = distance + 8 * radius + 10;
    this.camera.updateProjectionMatrix();
    this.daylight.fade(distance, radius);
    this.stage.hide(this.cutaway(this.shown));
    const { position, quaternion, projectionMatrix } = this.camera;
    const things = JSON.stringify([this.stage.looks, this.shown.light, viewMode.value === "plan"]);
    const view = [...position, ...quaternion, ...this.size, projectionMatrix.elements[5]].join();
    this.renderer.shadowMap.needsUpdate = things !== this.drawn.things;
    if (things !== this.drawn.things || view !== this.drawn.view) this.renderer.render(this.world, this.camera);
    this.drawn = { things, view };
    Object.assign(this.canvas.dataset, { scene: this.shown.name, stamp: this.shown.stamp, calls: this.renderer.info.render.calls });
    this.frames.value++;
  }

  /** Returns the test for what would be in the way: walls that are seen from outside, and what is on those. */
  private cutaway(shown: Scene): (body: Body) => boolean {
    const from = this.camera.position;
    if (viewMode.value === "plan") {
      const overhead = 1.7; // metres
      return ({ thing, piece, box }) =>
        thing ? shown.indoors && thing.hold === "level" && box.min.z > overhead : !!piece?.id.endsWith("/upper");
    }
    const gone = new Set(viewMode.value === "camera" ? shown.camera?.hide : []);
    const within = this.stage.bounds.containsPoint(from);
    for (const { id, at, inward, low, inner } of viewMode.value === "camera" ? [] : shown.shell) {
      if (!at || !inward || low || (within && shown.regions.length > 1)) continue;
      if (inner || new Vector3(...at).sub(from).dot(new Vector3(...inward)) > 0) gone.add(id);
    }
    for (const id of this.stage.withLoads(shown.things.filter((thing) => gone.has(thing.wall ?? "")).map((thing) => thing.id)))
      gone.add(id);
    return (body) => gone.has(body.id);
  }
}

/** Returns the corners of a box: bit 0 of the index chooses x, bit 1 y and bit 2 z. */
export function cornersOf({ min, max }: Box3): Vector3[] {
  return Array.from({ length: 8 }, (_, i) => new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z));
}
