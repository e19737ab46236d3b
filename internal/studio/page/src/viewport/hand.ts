// The pointer in the 3D view. It only says where things are let go; where they land is the server's to say.

import { effect, signal } from "@preact/signals";
import { MathUtils, Plane, Quaternion, Vector2, Vector3 } from "three";
import { drop, refusePinned, resize, setPose } from "../actions";
import { json, scenePath } from "../api";
import { hovered, jobs, scene, selection, unsaved } from "../store";
import type { Drop, News, Pose, Poses } from "../types";
import type { Body } from "./stage";
import type { Viewport } from "./viewport";

const up = new Vector3(0, 0, 1);
const leastDrag = 4; // pixels
const turnStep = 15; // degrees

/** Returns the heading of a pose in degrees, as the server has it: 0 faces −y. */
export function yawOf(pose: Pose): number {
  const right = new Vector3(1, 0, 0).applyQuaternion(new Quaternion(...pose.rotation));
  const front = new Vector3(0, -1, 0).applyQuaternion(new Quaternion(...pose.rotation));
  return MathUtils.radToDeg(Math.abs(front.z) < 0.99 ? Math.atan2(front.x, -front.y) : Math.atan2(right.y, right.x));
}

/** What a gesture would do if it ended now. */
interface Held {
  poses: Poses;
  drop?: Drop;
  factor?: number;
  label?: string;
}

export class Hand {
  readonly held = signal<Held>();
  /** Where what is held would land, or that it has no room. */
  readonly forecast = signal<News>();
  private gesture?: AbortController;
  private asking = false;

  constructor(readonly viewport: Viewport) {
    const { canvas, stage } = viewport;
    // In the capturing phase it comes before the camera's controls, and can keep a press from them.
    canvas.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
    canvas.addEventListener("pointermove", (event) => (hovered.value = event.buttons === 0 ? this.thingAt(event)?.id : undefined));
    canvas.addEventListener("pointerleave", () => (hovered.value = undefined));
    canvas.addEventListener("dblclick", () => viewport.frame(selection.value));
    effect(() => {
      const held = this.held.value;
      if (viewport.staged.value === 0) return;
      stage.displace({ ...unsaved.value, ...held?.poses }, selection.peek(), held?.factor);
      viewport.invalidate();
    });
  }

  private at(event: MouseEvent) {
    const { left, top } = this.viewport.canvas.getBoundingClientRect();
    return new Vector2(event.clientX - left, event.clientY - top);
  }

  thingAt(event: MouseEvent) {
    return this.viewport.stage.pick(this.viewport.ray(this.at(event)), () => true)?.body.thing;
  }

  private get lead(): Body | undefined {
    return this.viewport.stage.bodies.get(selection.value[0] ?? "");
  }

  private press(event: PointerEvent) {
    if (event.button !== 0 || !event.isPrimary) return;
    const thing = this.thingAt(event);
    const others = selection.value.filter((id) => id !== thing?.id);
    const chosen = others.length < selection.value.length;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    const click = () => (selection.value = !thing ? (adds ? others : []) : !adds ? [thing.id] : chosen ? others : [...others, thing.id]);
    this.viewport.canvas.focus({ preventScroll: true });
    if (!thing || adds || (!chosen && (thing.backing || thing.pinned))) return this.track(event, undefined, click); // A drag is the camera's.
    event.stopImmediatePropagation();
    selection.value = [thing.id, ...(chosen ? others : [])];
    this.track(event, this.mover(this.at(event)), click);
  }

  /** Follows a press until its release. It is a click unless it goes some way. */
  private track(press: PointerEvent, follow?: (at: Vector2, event: PointerEvent) => Held | undefined, click?: () => void) {
    this.gesture?.abort();
    this.gesture = new AbortController();
    const options = { signal: this.gesture.signal };
    let dragged = false;
    const move = (event: PointerEvent) => {
      dragged ||= this.at(event).distanceTo(this.at(press)) > leastDrag;
      if (!dragged || !follow) return;
      if (refusePinned()) return void this.cancel();
      this.held.value = follow(this.at(event), event) ?? this.held.value;
      void this.foresee();
    };
    const release = () => {
      const held = this.held.value;
      if (held?.drop) drop(selection.value, held.drop, held.poses);
      else if (held?.factor) resize(held.factor);
      else if (!dragged) click?.();
      this.cancel();
    };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", () => this.cancel(), options);
  }

  /** Ends a gesture with no effect, and reports whether anything was held. */
  cancel(): boolean {
    const held = this.held.value !== undefined;
    this.gesture?.abort();
    this.held.value = this.forecast.value = undefined;
    return held;
  }

  /** Asks where what is held would land, one question at a time. */
  private async foresee() {
    if (this.asking || jobs.value.length > 0) return;
    this.asking = true;
    for (let asked: Held | undefined; this.held.value?.drop && this.held.value !== asked && scene.value; ) {
      asked = this.held.value;
      const news = await json<News>(scenePath(scene.value.name, "/landing"), setPose(selection.value, this.held.value.drop)).catch(
        () => ({}),
      );
      if (this.held.value) this.forecast.value = news;
    }
    this.asking = false;
  }

  /** Returns a function that gives the poses of the selection and its load, were its first thing at a position and a heading. */
  private carrier(lead: Body) {
    const { stage } = this.viewport;
    const [from, heading] = [new Vector3(...lead.pose.position), yawOf(lead.pose)];
    const starts = [...stage.withLoads(selection.value)].flatMap((id) => stage.bodies.get(id) ?? []).map(({ id, pose }) => ({ id, pose }));
    return (position: Vector3, yaw = heading): Held => {
      const turn = new Quaternion().setFromAxisAngle(up, MathUtils.degToRad(yaw - heading));
      const moved = ({ position: at, rotation }: Pose): Pose => ({
        position: new Vector3(...at).sub(from).applyQuaternion(turn).add(position).toArray(),
        rotation: turn
          .clone()
          .multiply(new Quaternion(...rotation))
          .toArray(),
      });
      return { drop: { position: position.toArray(), yaw }, poses: Object.fromEntries(starts.map(({ id, pose }) => [id, moved(pose)])) };
    };
  }

  /** Returns how the selection follows a pointer that was pressed on its first thing. */
  private mover(pressed: Vector2) {
    const { lead, viewport } = this;
    if (!lead?.thing) return undefined;
    const { hold } = lead.thing;
    const [carry, load] = [this.carrier(lead), viewport.stage.withLoads(selection.value)];
    const start = new Vector3(...lead.pose.position);
    const overBottom = start.z - lead.box.min.z;
    // The point that is aimed is the one under the thing, wherever it was taken hold of.
    const foot = hold === "surface" || hold === "floor" ? start.clone().setZ(lead.box.min.z) : start;
    const offset = (viewport.project(foot) ?? pressed.clone()).sub(pressed);
    const half = lead.box.getSize(new Vector3()).setZ(0).length() / 2;
    return (at: Vector2) => {
      const ray = viewport.ray(at.add(offset));
      const level = (z: number) => ray.intersectPlane(new Plane(up, -z), new Vector3());
      if (hold === "wall") {
        const hit = viewport.stage.pick(
          ray,
          (body) => !!body.piece?.inward && ray.direction.dot(new Vector3(...body.piece.inward)) < -0.01,
        );
        const inward = new Vector3(...(hit?.body.piece?.inward ?? [0, 0, 0]));
        const free = level(start.z); // in the plan, where no wall is seen from the side
        if (!hit) return free && ray.direction.z < -0.99 ? carry(free) : undefined;
        return carry(hit.point.addScaledVector(inward, 0.04), MathUtils.radToDeg(Math.atan2(inward.x, -inward.y)));
      }
      const bears = (body: Body) =>
        !load.has(body.id) && (body.piece ? !body.piece.at : hold === "surface" && body.thing?.hold !== "level");
      const hit = hold === "level" ? undefined : viewport.stage.pick(ray, bears);
      if (hit && hit.normal.z < 0.5) hit.point.addScaledVector(hit.normal.setZ(0), half); // Off a side, it falls.
      const point = hit?.point ?? level(hold === "level" ? start.z : 0);
      if (!point || point.distanceTo(start) > 500) return undefined;
      return carry(hold === "level" ? point : point.setZ(point.z + overBottom));
    };
  }

  /** Starts to turn the selection by its handle. It goes in steps, unless Shift is down. */
  startTurn(press: PointerEvent) {
    const { lead } = this;
    if (!lead) return;
    const [carry, center, heading] = [this.carrier(lead), new Vector3(...lead.pose.position), yawOf(lead.pose)];
    const floor = new Plane(up, -lead.box.min.z);
    const bearing = (at: Vector2) => {
      const arm = this.viewport.ray(at).intersectPlane(floor, new Vector3())?.sub(center);
      return arm && MathUtils.radToDeg(Math.atan2(arm.y, arm.x));
    };
    const first = bearing(this.at(press)) ?? 0;
    this.track(press, (at, event) => {
      const step = event.shiftKey ? 1 : turnStep;
      const yaw = MathUtils.euclideanModulo(step * Math.round((heading + (bearing(at) ?? first) - first) / step), 360);
      return { ...carry(center, yaw), label: `${yaw}°` };
    });
  }

  /** Starts to scale the selection by its handle. */
  startScale(press: PointerEvent) {
    const center = this.lead && this.viewport.project(new Vector3(...this.lead.pose.position));
    if (!center) return;
    const poses = Object.fromEntries(selection.value.flatMap((id) => this.viewport.stage.bodies.get(id) ?? []).map((b) => [b.id, b.pose]));
    this.track(press, (at) => {
      const percent = 5 * Math.round(20 * MathUtils.clamp(at.distanceTo(center) / this.at(press).distanceTo(center), 0.1, 10));
      return { poses, factor: percent === 100 ? undefined : percent / 100, label: `${percent}%` };
    });
  }

  /** Lets the selection go at a position or a heading. */
  put(position?: Vector3, yaw?: number) {
    if (!this.lead || refusePinned()) return;
    const held = this.carrier(this.lead)(position ?? new Vector3(...this.lead.pose.position), yaw);
    if (held.drop) drop(selection.value, held.drop, held.poses);
  }

  turn(degrees: number) {
    if (this.lead) this.put(undefined, yawOf(this.lead.pose) + degrees);
  }

  /** Moves the selection along the axes that are nearest to the viewer's right and ahead, or else moves the view. */
  nudge(right: number, ahead: number, metres: number) {
    const { lead } = this;
    if (!lead) return this.viewport.step(right, ahead);
    const seen = new Vector3(1, 0, 0).applyQuaternion(this.viewport.camera.quaternion);
    let across = Math.abs(seen.x) > Math.abs(seen.y) ? new Vector3(Math.sign(seen.x), 0, 0) : new Vector3(0, Math.sign(seen.y), 0);
    let along = up.clone().cross(across);
    if (lead.thing?.hold === "wall") [across, along] = [new Vector3(1, 0, 0).applyQuaternion(new Quaternion(...lead.pose.rotation)), up];
    this.put(new Vector3(...lead.pose.position).addScaledVector(across, right * metres).addScaledVector(along, ahead * metres));
  }
}
