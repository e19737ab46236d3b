// The panel of the scene as a whole, which shows while nothing is selected.

import { useSignal } from "@preact/signals";
import { CircleCheck, Pencil, Shuffle, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { apply, shuffleSeed } from "../actions";
import { complain, dialog, make, selection, studio } from "../store";
import type { Diagnostic, Scene } from "../types";
import { capital, count, lacksModel, remedyOf } from "../words";
import { Button, Section, Select, Swatches } from "./parts";

export function ScenePanel({ scene }: { scene: Scene }) {
  const { times = [], weathers = [], grounds = [] } = studio.value ?? {};
  const hour = times.indexOf(scene.light.time ?? "");
  const sliding = useSignal<string>();
  async function setTime(time?: string) {
    await apply({ op: "set-light", light: { time } });
    sliding.value = undefined;
  }
  return (
    <>
      <Description key={scene.prompt} scene={scene} />
      <Section title="Light">
        <p class="row">
          <span>Time of day</span>
          <b>{capital(sliding.value ?? scene.light.time ?? "daytime")}</b>
        </p>
        <input
          type="range"
          class="day"
          aria-label="Time of day"
          aria-valuetext={sliding.value ?? scene.light.time ?? "daytime"}
          max={times.length - 1}
          value={sliding.value ? times.indexOf(sliding.value) : hour < 0 ? 2 : hour}
          onInput={(event) => (sliding.value = times[event.currentTarget.valueAsNumber])}
          onChange={(event) => setTime(times[event.currentTarget.valueAsNumber])}
        />
        <Select
          label="Weather"
          none="Clear"
          value={scene.light.weather}
          options={weathers}
          onChoose={(weather) => apply({ op: "set-light", light: { weather } })}
        />
      </Section>
      <Section title={scene.indoors ? "Walls and floor" : "Ground"}>
        {scene.indoors && <Swatches label="Walls" onChoose={(walls) => apply({ op: "paint-room", walls })} />}
        <Select
          label={scene.indoors ? "Floor" : "Surface"}
          value={scene.ground}
          options={grounds}
          onChoose={(ground) => apply({ op: "set-ground", ground })}
        />
      </Section>
      {scene.regions.length > 0 && <Zones key={scene.name} scene={scene} />}
    </>
  );
}

const zones = ["back", "front", "left", "right"];

function Zones({ scene }: { scene: Scene }) {
  const room = scene.indoors && scene.regions.length === 1;
  const used = scene.regions.filter((region) => scene.things.some((thing) => thing.space === region.id)).map((region) => region.id);
  const options = room ? ["whole room", ...zones.map((zone) => `${zone} half`)] : used;
  const chosen = useSignal("");
  const value = options.find((option) => option === chosen.value) ?? options[0];
  if (!value) return null;
  const part = room ? { zone: zones.find((zone) => value.startsWith(zone)) } : { space: value };
  return (
    <Section title="Shuffle">
      <Select label="Zone" value={value} options={options} onChoose={(to) => (chosen.value = to)} />
      <Button icon={Shuffle} label="Shuffle this zone" onClick={() => apply({ op: "shuffle", ...part, seed: shuffleSeed() })} />
      <p class="hint">All else stays, and so does what is pinned.</p>
    </Section>
  );
}

export function Problem({ text, remedy, number, onClick }: { text: string; remedy?: string; number?: number; onClick?: () => void }) {
  const Tag = onClick ? "button" : "div";
  return (
    <Tag class="problem" onClick={onClick}>
      {number ? <sup>{number}</sup> : <TriangleAlert size={14} aria-hidden="true" />}
      <span>
        {capital(text)}
        {remedy && (
          <small>
            {capital(remedy)
              .split("`")
              .map((part, i) => (i % 2 ? <code key={part}>{part}</code> : part))}
          </small>
        )}
      </span>
    </Tag>
  );
}

/** Returns where the words that a shortfall is about stand in the description, in code points. */
function spanOf(d: Diagnostic, scene: Scene): [number, number] | undefined {
  const letters = [...scene.prompt];
  if (d.span && letters.slice(d.span.start, d.span.end).join("") === d.words) return [d.span.start, d.span.end];
  const words = (d.words || scene.things.find((thing) => thing.object === d.object)?.name)?.toLowerCase();
  const at = words ? scene.prompt.toLowerCase().indexOf(words) : -1;
  const start = [...scene.prompt.slice(0, at)].length;
  return words && at >= 0 ? [start, start + [...words].length] : undefined;
}

function Description({ scene }: { scene: Scene }) {
  const draft = useSignal<string>();
  const busy = useSignal(false);
  // After an edit, a shortfall in the words is kept as a note.
  const missed = [...scene.shortfalls, ...scene.notes.filter((d) => d.span && d.code === "note")];
  const notes = scene.notes.filter((d) => !missed.includes(d));
  const problems = missed
    .map((d) => ({ ...d, remedy: remedyOf(d), at: spanOf(d, scene) }))
    .sort((a, b) => (a.at?.[0] ?? 1e9) - (b.at?.[0] ?? 1e9));
  const letters = [...scene.prompt];
  const marked: ComponentChildren[] = [];
  let done = 0;
  for (const [i, { at, text, remedy }] of problems.entries()) {
    if (!at) continue;
    const start = Math.max(done, at[0]);
    marked.push(letters.slice(done, start).join(""));
    done = Math.max(start, at[1]);
    if (done > start) marked.push(<mark title={`${capital(text)}. ${capital(remedy)}`}>{letters.slice(start, done).join("")}</mark>);
    marked.push(<sup>{i + 1}</sup>);
  }
  marked.push(letters.slice(done).join(""));

  async function remake(event: Event) {
    event.preventDefault();
    if (busy.value) return;
    busy.value = true;
    await make({ scene: scene.name, text: draft.value }).then(() => (draft.value = undefined), complain);
    busy.value = false;
  }

  function mend(d: Diagnostic) {
    const ids = scene.things.filter((thing) => thing.object === d.object).map((thing) => thing.id);
    if (ids.length === 0) return undefined;
    return () => {
      selection.value = ids;
      if (lacksModel(d)) dialog.value = "remodel";
    };
  }

  return (
    <Section title="Description">
      {draft.value === undefined ? (
        <>
          <Button bare icon={Pencil} label="Reword the description" onClick={() => (draft.value = scene.prompt)} />
          <p class="prompt">{scene.prompt ? marked : "This scene came from a graph or a file."}</p>
        </>
      ) : (
        <form class="reword" onSubmit={remake}>
          <textarea
            aria-label="Description"
            rows={4}
            ref={(field) => void (busy.value || field?.matches(":focus") || field?.focus())}
            value={draft.value}
            onInput={(event) => (draft.value = event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && remake(event)}
          />
          <p class="hint">It is made afresh. Undo brings this one back.</p>
          <Button label="Cancel" onClick={() => (draft.value = undefined)} />
          <Button primary label={busy.value ? "Making…" : "Make again"} disabled={busy.value || !draft.value.trim()} onClick={remake} />
        </form>
      )}
      {problems.map((d, i) => (
        <Problem key={d.text} text={d.text} remedy={d.remedy} number={d.at && i + 1} onClick={mend(d)} />
      ))}
      {scene.faults.slice(0, 20).map((fault) => (
        <Problem key={fault} text={fault} />
      ))}
      {scene.faults.length === 0 && (
        <p class="sound">
          <CircleCheck size={14} aria-hidden="true" /> {count(scene.things.length, "thing")}, all at rest
        </p>
      )}
      {notes.length > 0 && (
        <details>
          <summary>{count(notes.length, "note")}</summary>
          {notes.map((d) => (
            <p class="hint" key={d.text}>
              {capital(d.text)}
              {d.remedy && `; ${d.remedy}`}.
            </p>
          ))}
        </details>
      )}
    </Section>
  );
}
