// The panel of the selection.

import { Copy, Pin, PinOff, Replace, Shuffle, Trash, X } from "lucide-preact";
import { Vector3 } from "three";
import { applyTo, duplicate, remove, shuffleSeed, togglePin } from "../actions";
import { modifier } from "../keys";
import { dialog, selected, selection, things } from "../store";
import type { Scene, Thing } from "../types";
import { type Hand, yawOf } from "../viewport/hand";
import { shapeOf } from "../viewport/meshes";
import { capital, count, remedyOf } from "../words";
import { Button, Section, Select, Swatches } from "./parts";
import { Problem } from "./ScenePanel";

const materials = ["oak", "walnut", "marble", "steel", "brass", "leather", "velvet", "glass", "plastic"];

function whereIs(thing: Thing, scene: Scene): string {
  const below = things.value.get(thing.parent ?? "");
  if (below) return `On the ${below.name}`;
  if (thing.hold === "wall" || thing.wall) return "On the wall";
  if (thing.hold === "level") return "Fixed in place";
  return scene.indoors ? "On the floor" : "On the ground";
}

export function Inspector({ scene, hand }: { scene: Scene; hand: Hand }) {
  const all = selected.value;
  const [first] = all;
  if (!first) return null;
  const alone = all.length === 1;
  const pinned = all.every((thing) => thing.pinned);
  const chosen = new Set(selection.value);
  const riders = scene.things.filter((thing) => chosen.has(thing.parent ?? "")).map((thing) => thing.id);
  const shuffle = (ids: string[]) => applyTo({ op: "shuffle", seed: shuffleSeed() }, ids);
  return (
    <>
      <header class="title">
        <h2>{alone ? capital(first.name) : count(all.length, "thing")}</h2>
        <p>{alone ? whereIs(first, scene) : capital([...new Set(all.map((thing) => thing.name))].join(", "))}</p>
        <Button bare icon={X} label="Select nothing" keys="Esc" onClick={() => (selection.value = [])} />
      </header>
      <div class="section actions">
        <Button icon={Copy} label="Copy" keys={`${modifier} D`} onClick={duplicate} />
        <Button icon={pinned ? PinOff : Pin} label={pinned ? "Unpin" : "Pin"} keys="P" onClick={togglePin} />
        <Button icon={Trash} label="Delete" keys="Delete" onClick={remove} />
      </div>
      {alone && <Numbers key={first.id} thing={first} hand={hand} />}
      <Section title="Colour">
        <Swatches label="Colour" value={first.color} onChoose={(color) => applyTo({ op: "paint", color })} />
        <Select label="Material" value={first.color} options={materials} onChoose={(material) => applyTo({ op: "paint", material })} />
      </Section>
      <Section title="Model">
        {scene.shortfalls.map((d) => alone && d.object === first.object && <Problem key={d.text} text={d.text} remedy={remedyOf(d)} />)}
        <Button icon={Replace} label="Choose another…" keys="M" onClick={() => (dialog.value = "remodel")} />
      </Section>
      <Section title="Shuffle">
        <Button
          icon={Shuffle}
          label={alone ? "Find it another place" : "Find them other places"}
          disabled={pinned}
          onClick={() => shuffle(selection.value)}
        />
        {riders.length > 0 && (
          <Button icon={Shuffle} label={`Rearrange what is on ${alone ? "it" : "them"}`} onClick={() => shuffle(riders)} />
        )}
      </Section>
    </>
  );
}

function Numbers({ thing, hand }: { thing: Thing; hand: Hand }) {
  const at = new Vector3(...thing.position);
  const size = shapeOf(thing.mesh)
    .box.getSize(new Vector3())
    .multiply(new Vector3(...thing.scale));
  const turn = (Math.round(yawOf(thing)) + 360) % 360;
  const sides = [
    ["Width", size.x],
    ["Depth", size.y],
    ["Height", size.z],
  ] as const;
  return (
    <>
      <Section title="Place">
        <div class="fields">
          <Field label="X" unit="m" value={at.x.toFixed(2)} disabled={thing.pinned} onSet={(x) => hand.put(at.clone().setX(x))} />
          <Field label="Y" unit="m" value={at.y.toFixed(2)} disabled={thing.pinned} onSet={(y) => hand.put(at.clone().setY(y))} />
          <Field label="Turn" unit="°" value={String(turn)} disabled={thing.pinned} onSet={(yaw) => hand.put(undefined, yaw)} />
        </div>
      </Section>
      <Section title="Size">
        <div class="fields">
          {sides.map(([side, metres]) => (
            <Field
              key={side}
              label={side}
              unit="m"
              value={metres.toFixed(2)}
              onSet={(to) => applyTo({ op: "resize", to: { [side.toLowerCase()]: to } }, [thing.id])}
            />
          ))}
        </div>
      </Section>
    </>
  );
}

/** A number that is set on Enter or on leaving. It then shows the saved one again, until the change has been made. */
function Field(props: { label: string; unit: string; value: string; disabled?: boolean; onSet: (value: number) => void }) {
  const shown = props.value.replace(/^-(0\.00)$/, "$1");
  function commit({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const value = Number.parseFloat(input.value.replace(",", "."));
    input.value = shown;
    if (Number.isFinite(value) && value !== Number(shown)) props.onSet(value);
  }
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        key={shown}
        inputMode="decimal"
        aria-label={props.label}
        defaultValue={shown}
        disabled={props.disabled}
        onChange={commit}
        onFocus={(event) => event.currentTarget.select()}
      />
      <i>{props.unit}</i>
    </label>
  );
}
