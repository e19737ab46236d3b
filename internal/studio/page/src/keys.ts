// The keyboard. The table serves both the handler and the list that "?" shows.

import { duplicate, redo, remove, resize, togglePin, undo } from "./actions";
import { dialog, selection, toasts, viewMode } from "./store";
import type { Hand } from "./viewport/hand";

export const modifier = /Mac/.test(navigator.platform) ? "⌘" : "Ctrl";

interface Shortcut {
  /** Values of KeyboardEvent.key in lower case, after "mod+" and "shift+" where those count. */
  keys: string[];
  shown: string;
  does: string;
  run: (hand: Hand, key: string, fine: boolean) => void;
}

const arrows: Record<string, [number, number]> = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
const views = ["orbit", "plan", "camera"] as const;

export const shortcuts: Shortcut[] = [
  { keys: ["/"], shown: "/", does: "Change it in words", run: () => document.getElementById("command")?.focus() },
  { keys: ["a"], shown: "A", does: "Add from the library", run: () => (dialog.value = "add") },
  { keys: ["mod+z"], shown: `${modifier} Z`, does: "Undo", run: undo },
  { keys: ["mod+shift+z", "mod+y"], shown: `${modifier} Shift Z`, does: "Redo", run: redo },
  {
    keys: Object.keys(arrows),
    shown: "← ↑ ↓ →",
    does: "Move by 10 cm, or 1 cm with Shift; orbit if nothing is selected",
    run: (hand, key, fine) => hand.nudge(...(arrows[key] ?? [0, 0]), fine ? 0.01 : 0.1),
  },
  { keys: ["[", "]"], shown: "[ ]", does: "Turn by 15°", run: (hand, key) => hand.turn(key === "[" ? 15 : -15) },
  {
    keys: ["+", "=", "-"],
    shown: "+ −",
    does: "Make larger or smaller; zoom if nothing is selected",
    run: (hand, key) => (selection.value.length > 0 ? resize : hand.viewport.zoom)(key === "-" ? 1 / 1.1 : 1.1),
  },
  { keys: ["mod+d"], shown: `${modifier} D`, does: "Copy", run: duplicate },
  { keys: ["delete", "backspace"], shown: "Delete", does: "Delete", run: remove },
  { keys: ["p"], shown: "P", does: "Pin or unpin", run: togglePin },
  { keys: ["m"], shown: "M", does: "Choose another model", run: () => (dialog.value = selection.value.length > 0 ? "remodel" : undefined) },
  { keys: ["f"], shown: "F", does: "Frame the selection, or everything", run: (hand) => hand.viewport.frame(selection.value) },
  {
    keys: ["1", "2", "3"],
    shown: "1 2 3",
    does: "3D, plan or camera",
    run: (_, key) => (viewMode.value = views[Number(key) - 1] ?? "orbit"),
  },
  {
    keys: ["escape"],
    shown: "Esc",
    does: "Give up a drag, or select nothing",
    run: (hand) => {
      toasts.value = [];
      if (!hand.cancel()) selection.value = [];
    },
  },
  { keys: ["?"], shown: "?", does: "This list", run: () => (dialog.value = "keys") },
];

export function onKey(event: KeyboardEvent, hand: Hand) {
  const key = event.key.toLowerCase();
  const mod = (event.ctrlKey || event.metaKey) && !event.altKey; // With Alt it is AltGr, which types brackets.
  const name = mod ? `mod+${event.shiftKey ? "shift+" : ""}${key}` : key;
  const field = event.target instanceof Element && event.target.closest<HTMLInputElement>("input, textarea, select");
  if (event.defaultPrevented || dialog.value || document.querySelector(":popover-open")) return;
  if (field && key === "escape") return hand.viewport.canvas.focus();
  // A field that has text keeps its keys. In any other, undo and redo are the scene's.
  if (field && (!mod || (field.value !== "" && /^(text|search|textarea|number)$/.test(field.type)))) return;
  const shortcut = shortcuts.find((one) => one.keys.includes(name));
  if (shortcut) {
    event.preventDefault();
    shortcut.run(hand, key, event.shiftKey);
  }
}
