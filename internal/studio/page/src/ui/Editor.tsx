// The page of one scene.

import { useSignal } from "@preact/signals";
import { Aperture, Check, Download, Keyboard, LayoutGrid, Redo2, Undo2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { canRedo, canUndo, download, redo, undo } from "../actions";
import { connected } from "../api";
import { modifier, onKey } from "../keys";
import { complain, dialog, jobs, selected, studio } from "../store";
import type { Scene } from "../types";
import type { Hand } from "../viewport/hand";
import { Inspector } from "./Inspector";
import { Keys } from "./Keys";
import { Library } from "./Library";
import { Outline } from "./Outline";
import { Button, Choice, Spinner } from "./parts";
import { Render } from "./Render";
import { ScenePanel } from "./ScenePanel";
import { Variants } from "./Variants";
import { Versions } from "./Versions";
import { View } from "./View";

export function Editor({ scene, hand }: { scene: Scene; hand: Hand }) {
  const tab = useSignal<"outline" | "versions">("outline");
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event, hand);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [hand]);
  return (
    <div class="editor">
      <Bar scene={scene} />
      <aside class="panel left">
        <Choice
          label="Panel"
          options={{ outline: "Outline", versions: "Versions" }}
          value={tab.value}
          onChoose={(to) => (tab.value = to)}
        />
        {tab.value === "outline" ? <Outline scene={scene} hand={hand} /> : <Versions scene={scene} />}
      </aside>
      <View scene={scene} hand={hand} />
      <aside class="panel right" aria-label="Details">
        {selected.value.length > 0 ? <Inspector scene={scene} hand={hand} /> : <ScenePanel scene={scene} />}
      </aside>
      {(dialog.value === "add" || dialog.value === "remodel") && <Library replacing={dialog.value === "remodel"} />}
      {dialog.value === "variants" && <Variants scene={scene} />}
      {dialog.value === "render" && <Render scene={scene} />}
      {dialog.value === "keys" && <Keys />}
    </div>
  );
}

function Bar({ scene }: { scene: Scene }) {
  const saving = jobs.value.length > 0;
  return (
    <header class="bar">
      <button type="button" class="brand" title="All scenes" aria-label="All scenes" onClick={() => (location.hash = "")}>
        <img src="icon.svg" alt="" /> Scenes
      </button>
      <h1>{scene.name}</h1>
      <span class="saved" role="status" aria-label="Saving">
        {saving ? <Spinner /> : connected.value && <Check size={13} aria-hidden="true" />}
        {saving ? "Saving" : connected.value ? "Saved" : "Stopped"}
      </span>
      <Button bare icon={Undo2} label="Undo" keys={`${modifier} Z`} disabled={!canUndo.value} onClick={undo} />
      <Button bare icon={Redo2} label="Redo" keys={`${modifier} Shift Z`} disabled={!canRedo.value} onClick={redo} />
      <Button bare icon={Keyboard} label="Keys" keys="?" onClick={() => (dialog.value = "keys")} />
      <Button icon={LayoutGrid} label="Variants" onClick={() => (dialog.value = "variants")} />
      <Exports name={scene.name} />
      <Button primary icon={Aperture} label="Render" onClick={() => (dialog.value = "render")} />
    </header>
  );
}

const uses: Record<string, string> = {
  glb: "Game engines and the web",
  blend: "Blender",
  usd: "Omniverse, Houdini and Maya",
  mjcf: "MuJoCo",
  obj: "Almost any 3D program",
  urdf: "ROS and PyBullet",
  sdf: "Gazebo",
};

function Exports({ name }: { name: string }) {
  const writing = useSignal("");
  async function choose(format: string) {
    document.getElementById("exports")?.hidePopover();
    writing.value = format;
    await download(name, format).catch(complain);
    writing.value = "";
  }
  return (
    <>
      <Button icon={Download} label={writing.value ? "Exporting…" : "Export"} disabled={!!writing.value} popovertarget="exports" />
      <div id="exports" class="menu" popover="auto">
        {studio.value?.formats.map((format) => (
          <button type="button" key={format} onClick={() => choose(format)}>
            <b>{format.toUpperCase()}</b> {uses[format]}
          </button>
        ))}
      </div>
    </>
  );
}
