// The dialog in which a model is chosen: to add, or in the place of the selection's.

import { useSignal, useSignalEffect } from "@preact/signals";
import { Search, Upload } from "lucide-preact";
import { useRef } from "preact/hooks";
import { add, applyTo, upload } from "../actions";
import { json } from "../api";
import { messageOf, selected } from "../store";
import type { Model } from "../types";
import { capital } from "../words";
import { Button, closeDialog, Dialog, Notice, Spinner } from "./parts";

const suggestions = ["armchair", "table", "lamp", "plant", "shelf", "rug", "painting", "vase", "book", "tree"];

export function Library({ replacing }: { replacing: boolean }) {
  const [thing] = selected.value;
  const query = useSignal(replacing ? (thing?.name ?? "") : "");
  const found = useSignal<Model[]>();
  const failure = useSignal("");
  const bearer = !replacing && selected.value.length === 1 && thing?.hold === "floor" && !thing.backing ? thing : undefined;
  const onIt = useSignal(false);
  const picker = useRef<HTMLInputElement>(null);

  useSignalEffect(() => {
    const [words, abort] = [query.value, new AbortController()];
    const pause = setTimeout(async () => {
      try {
        found.value = await json<Model[]>(`api/models?q=${encodeURIComponent(words)}`, undefined, abort.signal);
        failure.value = "";
      } catch (error) {
        if (!abort.signal.aborted) failure.value = messageOf(error);
      }
    }, 150);
    return () => {
      clearTimeout(pause);
      abort.abort();
    };
  });

  function choose(model: Model) {
    closeDialog();
    const sameKind = model.name.includes(thing?.name ?? "") || query.value.trim().toLowerCase() === thing?.name;
    if (!replacing) void add(model, onIt.value ? bearer?.id : undefined);
    else if (sameKind) applyTo({ op: "remodel", asset: model.id });
    else applyTo({ op: "replace", with: { id: "", name: model.name, asset: model.id } });
  }

  async function take(files?: FileList | null) {
    if (!files?.length) return;
    found.value = undefined;
    failure.value = "";
    try {
      found.value = await upload([...files]);
    } catch (error) {
      failure.value = messageOf(error);
    }
  }

  const footer = (
    <>
      <span class="hint">Or drop in a glTF, GLB, OBJ, FBX, STL or PLY file, or a zip.</span>
      {bearer && (
        <label class="check">
          <input type="checkbox" checked={onIt} onChange={(event) => (onIt.value = event.currentTarget.checked)} /> Put it on the{" "}
          {bearer.name}
        </label>
      )}
      <Button icon={Upload} label="Open a file…" onClick={() => picker.current?.click()} />
      <input ref={picker} type="file" multiple hidden onChange={(event) => take(event.currentTarget.files)} />
    </>
  );
  return (
    <Dialog title={replacing ? `Another model for the ${thing?.name}` : "Add a thing"} kind="library" footer={footer}>
      <label class="search">
        <Search size={15} aria-hidden="true" />
        <input
          type="search"
          aria-label="Search the library"
          placeholder="Search the library"
          value={query}
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
      </label>
      <section class="results" aria-label="Models" onDrop={(event) => take(event.dataTransfer?.files)}>
        {!query.value && (
          <div class="examples">
            {suggestions.map((word) => (
              <button type="button" key={word} onClick={() => (query.value = word)}>
                {capital(word)}
              </button>
            ))}
          </div>
        )}
        {failure.value ? (
          <Notice title="That did not work">{capital(failure.value)}</Notice>
        ) : !found.value ? (
          <Notice title="Looking" icon={<Spinner />} />
        ) : found.value.length === 0 ? (
          <Notice
            title={query.value ? "No model has that name" : "What would you like to add?"}
            icon={<Search size={24} aria-hidden="true" />}
          >
            {query.value
              ? "Try a broader word, or drop in a file of your own."
              : "Search by name. The models that you drop in are kept here too."}
          </Notice>
        ) : (
          <div class="cards">
            {found.value.map((model) => (
              <button
                type="button"
                class="card"
                key={model.id}
                aria-current={replacing && model.id === thing?.asset}
                onClick={() => choose(model)}
              >
                <img loading="lazy" alt="" src={`api/models/thumbnail?${new URLSearchParams({ id: model.id, name: model.name })}`} />
                <strong>{capital(model.name)}</strong>
                <small>
                  {model.size
                    ? `${model.size.map((side) => Math.round(100 * side)).join(" × ")} cm`
                    : model.source === "user"
                      ? "Your own"
                      : "From the library"}
                </small>
              </button>
            ))}
          </div>
        )}
      </section>
    </Dialog>
  );
}
