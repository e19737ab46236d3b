// The tree of spaces, groups and things. What a thing carries is under it.

import { useSignal } from "@preact/signals";
import { ChevronRight, Pin, Search, Shuffle } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { apply, shuffleSeed } from "../actions";
import { hovered, selection } from "../store";
import type { Scene, Thing } from "../types";
import type { Hand } from "../viewport/hand";
import { capital, spoken } from "../words";
import { Button } from "./parts";

interface Node {
  key: string;
  label: string;
  /** The things that it stands for. */
  ids: string[];
  children: Node[];
  thing?: Thing;
  region?: string;
}

const mostRows = 400;

function grouped<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item))?.push(item);
  }
  return groups;
}

const branch = (key: string, label: string, children: Node[]): Node => ({
  key,
  label,
  children,
  ids: children.flatMap((child) => child.ids),
});

const total = (node: Node): number => node.children.reduce((sum, child) => sum + total(child), node.thing ? 1 : 0);

function treeOf(scene: Scene, filter: string): Node[] {
  const riders = grouped(scene.things, (thing) => thing.parent ?? "");
  const leaf = (thing: Thing, label: string): Node => {
    const children = filter ? [] : byName(riders.get(thing.id) ?? [], thing.id);
    return { key: `thing ${thing.id}`, label, ids: [thing.id], thing, children };
  };
  const byName = (some: Thing[], path: string): Node[] =>
    [...grouped(some, (thing) => thing.name)].map(([name, alike]) => {
      const copies = alike.map((thing, i) => leaf(thing, alike.length > 1 ? `${name} ${i + 1}` : name));
      return copies.length === 1 && copies[0] ? copies[0] : branch(`${path}/${name}`, name, copies);
    });
  const byGroup = (some: Thing[], path: string): Node[] => {
    const sets = [...grouped(some, (thing) => thing.group ?? "")].filter(
      ([group, members]) => group && new Set(members.map((m) => m.name)).size > 1,
    );
    const inSet = new Set(sets.flatMap(([, members]) => members));
    const label = (group: string) => `${spoken(group.startsWith(`${path}-`) ? group.slice(path.length + 1) : group)} group`;
    const loose = some.filter((thing) => !inSet.has(thing));
    return [
      ...sets.map(([group, members]) => branch(`${path}:${group}`, label(group), byName(members, `${path}:${group}`))),
      ...byName(loose, path),
    ];
  };
  if (filter) {
    const found = scene.things.filter((thing) => `${thing.name} ${thing.id}`.toLowerCase().includes(filter));
    return byName(found, "found");
  }
  const roots = riders.get("") ?? [];
  if (scene.indoors && scene.regions.length === 1) return byGroup(roots, "");
  const spaces = grouped(roots, (thing) => thing.space ?? "");
  const regions = scene.regions.map(({ id, name }) => ({ ...branch(`region ${id}`, name, byGroup(spaces.get(id) ?? [], id)), region: id }));
  return [...regions, ...byGroup(spaces.get("") ?? [], "")];
}

/** Returns the keys of the nodes above a thing, if it is in a tree. */
function pathTo(nodes: Node[], id: string): string[] | undefined {
  for (const node of nodes) {
    const rest = node.thing?.id === id ? [] : pathTo(node.children, id);
    if (rest) return node.thing?.id === id ? [] : [node.key, ...rest];
  }
  return undefined;
}

export function Outline({ scene, hand }: { scene: Scene; hand: Hand }) {
  const filter = useSignal("");
  const open = useSignal(new Set<string>());
  const cursor = useSignal("");
  const list = useRef<HTMLDivElement>(null);
  const tree = useMemo(() => treeOf(scene, filter.value.trim().toLowerCase()), [scene, filter.value]);
  const chosen = new Set(selection.value);
  const only = selection.value.length === 1 ? selection.value[0] : undefined;
  useEffect(() => {
    if (only) open.value = new Set([...open.value, ...(pathTo(tree, only) ?? [])]);
    requestAnimationFrame(() => list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }));
  }, [only, tree, open]);

  const rows: { node: Node; level: number }[] = [];
  const unfold = (nodes: Node[], level: number) => {
    const shown = nodes.filter((node, i) => i < mostRows || node.thing?.id === only);
    for (const node of shown) {
      rows.push({ node, level });
      if (open.value.has(node.key)) unfold(node.children, level + 1);
    }
    const rest = nodes.slice(mostRows);
    if (rest.length > 0) rows.push({ node: { ...branch(`rest ${rest[0]?.key}`, "the rest", rest), children: [] }, level });
  };
  unfold(tree, 1);
  const current = rows.find(({ node }) => node.key === cursor.value) ?? rows[0];

  function toggle(node: Node) {
    const next = new Set(open.value);
    if (!next.delete(node.key)) next.add(node.key);
    open.value = next;
  }

  function choose(node: Node, event: MouseEvent | KeyboardEvent) {
    cursor.value = node.key;
    if (node.region) return toggle(node);
    const others = selection.value.filter((id) => !node.ids.includes(id));
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    selection.value = !adds ? node.ids : others.length < chosen.size ? others : [...others, ...node.ids];
    if (!(event instanceof KeyboardEvent && event.key === " ")) hand.viewport.canvas.focus();
  }

  function onKey(event: KeyboardEvent, node: Node, at: number) {
    const unfolded = open.value.has(node.key);
    const go = (to: number) => list.current?.querySelectorAll<HTMLElement>("[role=treeitem]")[to]?.focus();
    const keys: Record<string, () => void> = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      ArrowRight: () => (unfolded ? go(at + 1) : toggle(node)),
      ArrowLeft: () => (unfolded ? toggle(node) : go(rows.findLastIndex((row, i) => i < at && row.level < (rows[at]?.level ?? 0)))),
      Enter: () => choose(node, event),
      " ": () => choose(node, event),
    };
    if (!keys[event.key] || event.target !== event.currentTarget) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  return (
    <>
      <label class="search">
        <Search size={14} aria-hidden="true" />
        <input
          type="search"
          aria-label="Find a thing"
          placeholder="Find a thing"
          value={filter}
          onInput={(event) => (filter.value = event.currentTarget.value)}
        />
      </label>
      <div
        class="tree"
        role="tree"
        aria-label="Outline"
        aria-multiselectable="true"
        ref={list}
        onPointerLeave={() => (hovered.value = undefined)}
      >
        {rows.map(({ node, level }, at) => (
          <div
            key={node.key}
            role="treeitem"
            class={node.region ? "region" : undefined}
            style={{ "--level": level }}
            tabIndex={node === current?.node ? 0 : -1}
            data-id={node.thing?.id}
            aria-label={capital(node.label)}
            aria-level={level}
            aria-expanded={node.children.length > 0 ? open.value.has(node.key) : undefined}
            aria-selected={!node.region && node.ids.every((id) => chosen.has(id))}
            onFocus={() => (cursor.value = node.key)}
            onClick={(event) => (event.target instanceof Element && event.target.closest(".twist") ? toggle(node) : choose(node, event))}
            onDblClick={() => hand.viewport.frame(node.ids)}
            onKeyDown={(event) => onKey(event, node, at)}
            onPointerEnter={() => (hovered.value = node.thing?.id)}
          >
            <span class="twist">{node.children.length > 0 && <ChevronRight size={13} aria-hidden="true" />}</span>
            <span class="label">{capital(node.label)}</span>
            {node.thing?.pinned && <Pin size={12} aria-label="Pinned" />}
            {node.region && node.ids.length > 0 && (
              <Button
                bare
                icon={Shuffle}
                label={`Shuffle the ${node.label}`}
                tabIndex={-1}
                onClick={(event) => {
                  event.stopPropagation();
                  void apply({ op: "shuffle", space: node.region, seed: shuffleSeed() });
                }}
              />
            )}
            {!node.thing && node.ids.length > 0 && <small>{node.region ? total(node) : node.ids.length}</small>}
          </div>
        ))}
      </div>
      {rows.length === 0 && <p class="empty">Nothing here has that name.</p>}
    </>
  );
}
