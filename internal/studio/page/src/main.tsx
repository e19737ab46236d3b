import "./style.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { connected, json, scenePath } from "./api";
import { complain, dialog, jobs, listScenes, messageOf, refresh, scene, show, toasts } from "./store";
import type { Scene, Triple } from "./types";
import { Editor } from "./ui/Editor";
import { Home } from "./ui/Home";
import { Notice, Spinner } from "./ui/parts";
import { Toasts } from "./ui/Toasts";
import { Hand } from "./viewport/hand";
import { Viewport } from "./viewport/viewport";

/** The name of the scene that the address asks for, and why it cannot be shown. */
const wanted = signal("");
const failure = signal("");

async function route() {
  const name = decodeURIComponent(location.hash.slice(1));
  wanted.value = name;
  failure.value = "";
  dialog.value = undefined;
  toasts.value = [];
  document.title = name ? `${name} · Setpiece` : "Setpiece";
  if (name === scene.value?.name) return;
  scene.value = undefined;
  listScenes().catch(complain);
  if (!name) return;
  try {
    const next = await json<Scene>(scenePath(name));
    if (wanted.value === name) await show(next);
  } catch (error) {
    failure.value = messageOf(error);
  }
}

function start(): Hand | undefined {
  try {
    return new Hand(new Viewport());
  } catch {
    return undefined; // There is no WebGL.
  }
}

function Page({ hand }: { hand?: Hand }) {
  if (!hand)
    return <Notice title="This browser cannot draw in 3D">Turn on WebGL or hardware acceleration in its settings, or use another.</Notice>;
  if (!wanted.value) return <Home />;
  if (scene.value) return <Editor scene={scene.value} hand={hand} />;
  if (!failure.value) return <Notice title="Opening the scene" icon={<Spinner />} />;
  return (
    <Notice title="This scene cannot be opened">
      {failure.value}
      <a class="button" href="./">
        All scenes
      </a>
    </Notice>
  );
}

function App({ hand }: { hand?: Hand }) {
  return (
    <>
      {!connected.value && (
        <p class="offline" role="alert">
          The studio has stopped. Your scenes are saved: run <code>setpiece studio</code> again, and open the address that it prints.
        </p>
      )}
      <Page hand={hand} />
      <Toasts />
    </>
  );
}

const lookEvery = 1500; // milliseconds between looks at what others have done

async function watch() {
  if (!document.hidden) await refresh();
  setTimeout(watch, lookEvery);
}

addEventListener("hashchange", route);
addEventListener("focus", () => (scene.value ? refresh() : listScenes().catch(() => {})));
// The change that is under way is saved whatever happens here, but not those that wait for it.
addEventListener("beforeunload", (event) => jobs.value.length > 1 && event.preventDefault());
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault()); // A stray file would replace the page.
void route();
void watch();
const hand = start();
/** For scripts that drive the page: where on it a point of the scene is. */
Object.assign(window, { setpiece: { project: (...point: Triple) => hand?.viewport.onPage(point) } });
render(<App hand={hand} />, document.body);
setTimeout(() => hand?.viewport.warmUp(), 50);
