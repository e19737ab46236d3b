// The first page: a description to type, and the scenes that were made before.

import { useSignal } from "@preact/signals";
import { ArrowUp, Box } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { scenePath } from "../api";
import { make, messageOf, progress, studio } from "../store";
import { ago, capital, count, stageOf } from "../words";
import { Button, Spinner } from "./parts";

const examples = [
  "A cozy living room with a green sofa",
  "A small cafe with five tables",
  "A teapot on a table, and a cat under it",
  "A two-bedroom flat of 70 m²",
  "Five cows in a fenced paddock beside a barn",
];

export function Home() {
  const text = useSignal(sessionStorage.getItem("description") ?? "");
  const failure = useSignal("");
  const making = useSignal<AbortController>();
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    return () => making.value?.abort();
  }, [making]);

  function type(words: string) {
    text.value = words;
    failure.value = "";
    sessionStorage.setItem("description", words);
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (making.value || !text.value.trim()) return;
    const own = new AbortController();
    making.value = own;
    try {
      await make({ text: text.value.trim() }, own.signal);
      sessionStorage.removeItem("description");
    } catch (error) {
      failure.value = own.signal.aborted ? "" : capital(messageOf(error));
    }
    making.value = undefined;
  }

  return (
    <main class="home">
      <header class="brand">
        <img src="icon.svg" alt="" /> Setpiece
      </header>
      <h1>What shall we build?</h1>
      <p class="lede">Describe a room, a place or a few things. Everything will stand where it would stay.</p>
      <form class="describe" onSubmit={submit} aria-busy={!!making.value}>
        <textarea
          ref={field}
          aria-label="Describe a scene"
          placeholder="A sunny kitchen with a bowl of apples on the table…"
          rows={2}
          value={text}
          readOnly={!!making.value}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
        />
        <footer>
          <span role="status">
            {making.value && <Spinner />}
            {making.value ? `${stageOf(progress.value)}…` : "Press Enter to make it"}
          </span>
          {making.value ? (
            <Button label="Cancel" onClick={() => making.value?.abort()} />
          ) : (
            <Button primary icon={ArrowUp} label="Make" disabled={!text.value.trim()} onClick={submit} />
          )}
        </footer>
      </form>
      {failure.value && (
        <p class="failure" role="alert">
          {failure.value}
        </p>
      )}
      <fieldset class="examples" aria-label="Examples" disabled={!!making.value}>
        {examples.map((example) => (
          <button
            type="button"
            key={example}
            onClick={(event) => {
              type(example);
              void submit(event);
            }}
          >
            {example}
          </button>
        ))}
      </fieldset>
      <Earlier />
    </main>
  );
}

function Earlier() {
  if (!studio.value) return null;
  const { scenes, folder, only } = studio.value;
  return (
    <section class="earlier" aria-label="Your scenes">
      <h2>
        Your scenes <small title={folder}>{only ? "This folder is one scene. A new description becomes its next version." : folder}</small>
      </h2>
      {scenes.length === 0 && (
        <p class="empty">
          <Box size={20} aria-hidden="true" /> None yet. Each scene that you make is saved here, with all its versions.
        </p>
      )}
      <div class="cards">
        {scenes.map((one) => (
          <a class="card" key={one.scene} href={`#${encodeURIComponent(one.scene)}`}>
            <img loading="lazy" alt="" src={scenePath(one.scene, `/thumbnail?${encodeURIComponent(one.changed)}`)} />
            <strong>{one.prompt || one.scene}</strong>
            <small>
              {count(one.objects, "thing")} · {ago(one.changed)}
            </small>
          </a>
        ))}
      </div>
    </section>
  );
}
