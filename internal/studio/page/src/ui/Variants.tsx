// The dialog that shows the same description with other seeds, side by side.

import { useSignal, useSignalEffect } from "@preact/signals";
import { Shuffle } from "lucide-preact";
import { scenePath, stream } from "../api";
import { complain, make, messageOf } from "../store";
import type { Scene, Variant } from "../types";
import { capital, count } from "../words";
import { Button, closeDialog, Dialog, Notice, Spinner } from "./parts";

const slots = [0, 1, 2, 3, 4];

export function Variants({ scene }: { scene: Scene }) {
  const from = useSignal(scene.seed + 1);
  const made = useSignal<Variant[]>([]);
  const failure = useSignal("");
  const taken = useSignal<number>();

  useSignalEffect(() => {
    const [first, abort] = [from.value, new AbortController()];
    if (taken.value !== undefined) return;
    made.value = [];
    (async () => {
      for await (const { variant } of stream(scenePath(scene.name, "/variants"), { from: first, count: slots.length }, abort.signal)) {
        if (variant) made.value = [...made.value, variant];
      }
    })().catch((error) => (failure.value = abort.signal.aborted ? "" : messageOf(error)));
    return () => abort.abort();
  });

  async function take(seed: number) {
    taken.value = seed;
    await make({ scene: scene.name, seed }).catch(complain);
    closeDialog();
  }

  const footer = (
    <>
      <span class="hint">A variant starts afresh from the description. Undo brings back the scene as it is now.</span>
      <Button icon={Shuffle} label="Show others" disabled={taken.value !== undefined} onClick={() => (from.value += slots.length)} />
    </>
  );
  return (
    <Dialog title="Variants" kind="variants" footer={footer}>
      {failure.value ? (
        <Notice title="No variants could be made">{capital(failure.value)}</Notice>
      ) : (
        <div class="cards">
          <button type="button" class="card" aria-current={taken.value === undefined} onClick={closeDialog}>
            <img alt="" src={scenePath(scene.name, `/thumbnail?${scene.stamp}`)} />
            <strong>As it is now</strong>
            <small>{count(scene.things.length, "thing")}</small>
          </button>
          {slots.map((slot) => {
            const variant = made.value[slot];
            if (!variant)
              return (
                <div key={slot} class="card waiting">
                  {slot === made.value.length && taken.value === undefined && <Spinner />}
                </div>
              );
            return (
              <button
                type="button"
                class="card"
                key={slot}
                disabled={taken.value !== undefined}
                aria-current={taken.value === variant.seed}
                onClick={() => take(variant.seed)}
              >
                <img alt="" src={`data:image/jpeg;base64,${variant.picture}`} />
                <strong>Variant {variant.seed}</strong>
                <small>
                  {taken.value === variant.seed ? "Making it…" : `${count(variant.things, "thing")}${variant.ok ? "" : " · falls short"}`}
                </small>
              </button>
            );
          })}
        </div>
      )}
    </Dialog>
  );
}
