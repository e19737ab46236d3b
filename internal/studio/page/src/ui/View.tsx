// The middle of the editor: the 3D view, with what floats over it.

import { useSignal } from "@preact/signals";
import { ArrowUp, Focus, Plus, Upload, Video } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { add, apply, say, upload } from "../actions";
import { complain, dialog, hovered, progress, selected, selection, tell, viewMode } from "../store";
import type { Scene } from "../types";
import type { Hand } from "../viewport/hand";
import { stageOf } from "../words";
import { Overlay } from "./Overlay";
import { Button, Choice, Spinner } from "./parts";

export function View({ scene, hand }: { scene: Scene; hand: Hand }) {
  const { viewport } = hand;
  const holder = useRef<HTMLDivElement>(null);
  const files = useSignal<"over" | "reading">();
  useLayoutEffect(() => {
    holder.current?.replaceChildren(viewport.canvas);
    viewport.canvas.focus();
    viewport.redraw();
  }, [viewport]);

  async function keepView() {
    if (await apply({ op: "set-camera", reset: true, camera: viewport.asCamera() })) viewMode.value = "camera";
  }

  async function take(event: DragEvent) {
    const [dropped, on] = [[...(event.dataTransfer?.files ?? [])], hand.thingAt(event)];
    files.value = dropped.length > 0 ? "reading" : undefined;
    if (dropped.length === 0) return;
    try {
      const [first, ...more] = await upload(dropped);
      if (more.length > 0) {
        tell({ kind: "note", text: `${more.length + 1} models are now in your library.` });
        dialog.value = "add";
      } else if (first) await add(first, on?.hold === "floor" && !on.backing ? on.id : undefined);
    } catch (error) {
      complain(error);
    }
    files.value = undefined;
  }

  return (
    <main
      class="view"
      data-cursor={hand.held.value ? "holding" : hovered.value && "over"}
      onDragOver={(event) => (files.value = event.dataTransfer?.types.includes("Files") ? "over" : undefined)}
      onDragLeave={() => (files.value = undefined)}
      onDrop={take}
    >
      <div class="canvas" ref={holder} />
      <Overlay scene={scene} hand={hand} />
      <div class="tools">
        <Choice
          label="View"
          options={{ orbit: "3D", plan: "Plan", camera: "Camera" }}
          value={viewMode.value}
          onChoose={(to) => (viewMode.value = to)}
        />
        <Button bare icon={Focus} label="Frame" keys="F" onClick={() => viewport.frame(selection.value)} />
        <Button icon={Video} label="Use this view as the camera" disabled={viewMode.value === "camera"} onClick={keepView} />
      </div>
      <Command key={scene.name} scene={scene} />
      {files.value && (
        <div class="dropzone" role="status">
          {files.value === "over" ? <Upload size={22} aria-hidden="true" /> : <Spinner />}
          {files.value === "over" ? "Drop a model or a zip to add it" : "Reading the model…"}
        </div>
      )}
    </main>
  );
}

/** The line in which changes are asked for. Its text stays until they are made. */
function Command({ scene }: { scene: Scene }) {
  const draft = `command ${scene.name}`;
  const text = useSignal(sessionStorage.getItem(draft) ?? "");
  const busy = useSignal(false);
  const named = selected.value[0] ?? scene.things.find((thing) => thing.hold === "floor" && !thing.backing) ?? scene.things[0];

  function type(words: string) {
    text.value = words;
    sessionStorage.setItem(draft, words);
  }

  async function submit(event: Event) {
    event.preventDefault();
    const words = text.value;
    if (busy.value || !words.trim()) return;
    busy.value = true;
    if ((await say(words)) && text.value === words) type("");
    busy.value = false;
  }

  return (
    <form class="command" onSubmit={submit}>
      <Button bare icon={Plus} label="Add from the library" keys="A" onClick={() => (dialog.value = "add")} />
      <input
        id="command"
        aria-label="Change it in words"
        autocomplete="off"
        placeholder={
          selected.value.length > 0 ? "Say what to change: “make it blue”" : `Say what to change: “make the ${named?.name} blue”`
        }
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      {busy.value ? (
        <span class="working" role="status">
          <Spinner /> {stageOf(progress.value)}
        </span>
      ) : (
        <Button bare icon={ArrowUp} label="Change" keys="Enter" disabled={!text.value.trim()} onClick={submit} />
      )}
    </form>
  );
}
