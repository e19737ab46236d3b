// The dialog of Blender's picture. Closing it stops a render.

import { useSignal } from "@preact/signals";
import { Aperture, Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { scenePath, stream } from "../api";
import { messageOf, show, studio } from "../store";
import type { Progress, Scene } from "../types";
import { capital } from "../words";
import { Button, Choice, Dialog, Notice, Spinner } from "./parts";

const qualities = { draft: "Draft", standard: "Standard", final: "Final" };

export function Render({ scene }: { scene: Scene }) {
  const quality = useSignal<keyof typeof qualities>("standard");
  const running = useSignal<AbortController>();
  const progress = useSignal<Progress>();
  const preview = useSignal<string>();
  const failure = useSignal(studio.value?.noBlender ?? "");
  useEffect(() => () => running.value?.abort(), [running]);

  async function start() {
    const own = new AbortController();
    [running.value, progress.value, preview.value, failure.value] = [own, undefined, undefined, ""];
    try {
      for await (const news of stream(scenePath(scene.name, "/render"), { quality: quality.value }, own.signal)) {
        progress.value = news.progress ?? progress.value;
        preview.value = news.preview ?? preview.value;
        if (news.scene) await show(news.scene);
      }
    } catch (error) {
      if (!own.signal.aborted) failure.value = messageOf(error);
    }
    running.value = undefined;
  }

  const picture = scenePath(scene.name, `/picture?${scene.stamp}`);
  const { done = 0, total = 0 } = progress.value ?? {};
  const footer = (
    <>
      <Choice label="Quality" options={qualities} value={quality.value} onChoose={(to) => (quality.value = to)} />
      {scene.rendered && !running.value && (
        <a class="button" href={picture} download={`${scene.name}.png`}>
          <Download size={15} aria-hidden="true" /> Save the picture
        </a>
      )}
      {running.value ? (
        <Button label="Cancel" onClick={() => running.value?.abort()} />
      ) : (
        <Button primary icon={Aperture} label={scene.rendered ? "Render again" : "Start"} onClick={start} />
      )}
    </>
  );
  return (
    <Dialog title="Render with Blender" kind="render" footer={footer}>
      <div class="picture">
        {running.value && preview.value && <img class="preview" alt="" src={`data:image/png;base64,${preview.value}`} />}
        {running.value ? (
          <Notice title={total > 0 ? `Rendering: ${done} of ${total} done` : "Starting Blender"} icon={<Spinner />}>
            <progress aria-label="Rendering" max={total + 1} value={total > 0 ? done + 1 : 0} />
          </Notice>
        ) : failure.value ? (
          <Notice title="There is no picture">{capital(failure.value)}</Notice>
        ) : scene.rendered ? (
          <img src={picture} alt={`Rendered: ${scene.prompt || scene.name}`} />
        ) : (
          <Notice title="This version has no picture yet" icon={<Aperture size={26} aria-hidden="true" />}>
            Blender takes it from the scene's camera, with real light. A draft takes seconds, and a final picture minutes.
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
