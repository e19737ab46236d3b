// What is drawn over the 3D view: the selection with its handles, where it would land, and the names on a plan.
// It is SVG, so none of it costs a frame. Each part takes the number of the frame, or it would not follow the view.

import { Matrix4, Quaternion, Vector2, Vector3 } from "three";
import { hovered, selection, viewMode } from "../store";
import type { Region, Scene } from "../types";
import { type Hand, yawOf } from "../viewport/hand";
import type { Body } from "../viewport/stage";
import { bar, cornersOf, type Viewport } from "../viewport/viewport";
import { capital } from "../words";

const mostOutlined = 200;

function line(viewport: Viewport, points: Vector3[]): string {
  const seen = points.map((point) => viewport.project(point));
  return seen.includes(undefined) ? "" : `M${seen.map((at) => `${at?.x.toFixed(1)} ${at?.y.toFixed(1)}`).join("L")}`;
}

const corners = (body: Body, matrix = body.matrix) => cornersOf(body.shape.box).map((corner) => corner.applyMatrix4(matrix));

/** Returns the path of brackets at the corners of a body's own box. */
function brackets(viewport: Viewport, body: Body): string {
  const all = corners(body);
  return all
    .flatMap((corner, i) => [1, 2, 4].map((bit) => line(viewport, [corner, corner.clone().lerp(all[i ^ bit] ?? corner, 0.22)])))
    .join("");
}

function footprint(viewport: Viewport, body: Body): string {
  const all = corners(body);
  return line(
    viewport,
    [0, 1, 3, 2, 0].flatMap((i) => all[i] ?? []),
  );
}

export function Overlay({ scene, hand }: { scene: Scene; hand: Hand }) {
  const { viewport } = hand;
  const frame = viewport.frames.value;
  const bodies = selection.value.slice(0, mostOutlined).flatMap((id) => viewport.stage.bodies.get(id) ?? []);
  const over = !hand.held.value && !selection.value.includes(hovered.value ?? "") && viewport.stage.bodies.get(hovered.value ?? "");
  const [lead] = bodies;
  const openings = scene.things.flatMap((thing) => (thing.backing && thing.wall && viewport.stage.bodies.get(thing.id)) || []);
  const { gate, size } = viewport;
  const edge = gate && size.clone().sub(gate).multiplyScalar(0.5);
  return (
    <svg class="overlay" aria-hidden="true" data-frame={frame}>
      {gate && edge && <path class="gate" d={`M0 0h${size.x}v${size.y}H0zM${edge.x} ${edge.y}v${gate.y}h${gate.x}v${-gate.y}z`} />}
      {viewMode.value === "plan" &&
        scene.regions.map((region) => <Name key={region.id} region={region} scene={scene} viewport={viewport} frame={frame} />)}
      {viewMode.value === "plan" && <path class="openings" d={openings.map((body) => footprint(viewport, body)).join("")} />}
      {over && <path class="hovered" d={brackets(viewport, over)} />}
      {lead && <Landing hand={hand} lead={lead} frame={frame} />}
      <path class="halo" d={bodies.map((body) => brackets(viewport, body)).join("")} />
      <path class={hand.forecast.value?.error ? "chosen blocked" : "chosen"} d={bodies.map((body) => brackets(viewport, body)).join("")} />
      {lead && <Handles hand={hand} lead={lead} frame={frame} />}
    </svg>
  );
}

function Landing({ hand, lead }: { hand: Hand; lead: Body; frame: number }) {
  const pose = hand.forecast.value?.landed?.[lead.id];
  if (!pose || !lead.thing) return null;
  const matrix = new Matrix4().compose(new Vector3(...pose.position), new Quaternion(...pose.rotation), new Vector3(...lead.thing.scale));
  const all = corners(lead, matrix);
  const face = lead.thing.hold === "wall" ? [2, 3, 7, 6, 2] : [0, 1, 3, 2, 0];
  const outline = face.flatMap((i) => all[i] ?? []);
  return <path class="landing" d={line(hand.viewport, outline)} />;
}

function Handles({ hand, lead }: { hand: Hand; lead: Body; frame: number }) {
  const { viewport } = hand;
  const held = hand.held.value;
  const foot = new Vector3(...lead.pose.position).setZ(lead.box.min.z);
  const [middle, top] = [viewport.project(foot), viewport.project(foot.clone().setZ(lead.box.max.z))];
  const seen = corners(lead).flatMap((corner) => viewport.project(corner) ?? []);
  if (!middle || !top || seen.length === 0) return null;
  const right = new Vector3(1, 0, 0).applyQuaternion(viewport.camera.quaternion);
  const perMetre = (viewport.project(foot.clone().addScaledVector(right, 0.01))?.distanceTo(middle) ?? 1) / 0.01;
  const size = lead.shape.box.getSize(new Vector3()).multiply(new Vector3(...(lead.thing?.scale ?? [1, 1, 1])));
  const radius = Math.max(Math.hypot(size.x, size.y) / 2 + 10 / perMetre, 30 / perMetre);
  const onRing = (degrees: number) => new Vector3(0, -radius, 0).applyAxisAngle(new Vector3(0, 0, 1), (degrees * Math.PI) / 180).add(foot);
  const ring = Array.from({ length: 49 }, (_, i) => onRing(7.5 * i));
  // A handle stays within reach, though its thing runs off the view or under a bar.
  const reachable = (at?: Vector2) => at?.clamp(new Vector2(14, bar + 8), viewport.size.clone().sub(new Vector2(14, bar + 8)));
  const knob = reachable(viewport.project(onRing(yawOf(lead.pose))));
  const corner = new Vector2(Math.max(...seen.map((at) => at.x)) + 6, Math.min(...seen.map((at) => at.y)) - 6);
  reachable(corner);
  const label = hand.forecast.value?.error ? "No room here" : (held?.label ?? (lead.thing?.pinned ? "Pinned" : undefined));
  const idle = !held || held.label !== undefined;
  return (
    <>
      {idle && knob && !lead.thing?.pinned && (lead.thing?.hold === "surface" || lead.thing?.hold === "floor") && (
        <g class="handle turn" onPointerDown={(event) => hand.startTurn(event)}>
          <title>Drag to turn</title>
          <path d={line(viewport, ring)} />
          <circle cx={knob.x} cy={knob.y} r={7} />
        </g>
      )}
      {idle && !lead.thing?.pinned && (
        <g class="handle scale" onPointerDown={(event) => hand.startScale(event)}>
          <title>Drag to scale</title>
          <rect x={corner.x - 5} y={corner.y - 5} width={10} height={10} rx={2} />
        </g>
      )}
      {label && (
        <text class="reading" x={top.x} y={corner.y - 8}>
          {label}
        </text>
      )}
    </>
  );
}

function Name({ region, scene, viewport }: { region: Region; scene: Scene; viewport: Viewport; frame: number }) {
  const [xs, ys] = [region.outline.map(([x]) => x), region.outline.map(([, y]) => y)];
  const [left, right, front, back] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const alone = scene.indoors && scene.regions.length === 1;
  const at = viewport.project(new Vector3((left + right) / 2, alone ? front - 0.15 : (front + back) / 2, 0));
  const size = `${(right - left).toFixed(1)} × ${(back - front).toFixed(1)} m`;
  if (!at) return null;
  return (
    <text class="name" x={at.x} y={at.y + (alone ? 16 : 0)}>
      {capital(region.name)}
      {scene.indoors &&
        (alone ? (
          <tspan> · {size}</tspan>
        ) : (
          <tspan x={at.x} dy={14}>
            {size}
          </tspan>
        ))}
    </text>
  );
}
