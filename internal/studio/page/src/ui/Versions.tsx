import { currentVersion, restore } from "../actions";
import type { Scene } from "../types";
import { ago, sayVersion } from "../words";

export function Versions({ scene }: { scene: Scene }) {
  const parents = new Map(scene.versions.map((version) => [version.number, version.parent]));
  const lineage = new Set<number>();
  for (let number = currentVersion.value?.number; number && !lineage.has(number); number = parents.get(number)) lineage.add(number);
  return (
    <ol class="versions" aria-label="Versions">
      {scene.versions.toReversed().map((version) => (
        <li key={version.number} class={lineage.has(version.number) ? undefined : "aside"}>
          <button type="button" aria-current={version.current} onClick={() => version.current || restore(version.number)}>
            <span>{sayVersion(version)}</span>
            <small>
              Version {version.number}
              {version.time && ` · ${ago(version.time)}`}
            </small>
          </button>
        </li>
      ))}
    </ol>
  );
}
