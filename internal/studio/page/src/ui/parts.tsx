// Small parts that every view uses.

import { CircleAlert, type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../store";

export const Spinner = () => <span class="spinner" aria-hidden="true" />;

type ButtonProps = { icon?: LucideIcon; label: string; bare?: boolean; primary?: boolean; keys?: string } & Omit<
  ComponentProps<"button">,
  "role"
>;

/** A button with an icon and a label. A bare one shows the label only as a tip. */
export function Button({ icon: Icon, label, bare, primary, keys, ...rest }: ButtonProps) {
  const title = keys ? `${label} (${keys})` : bare ? label : undefined;
  return (
    <button type="button" class={bare ? "icon" : primary ? "button primary" : "button"} aria-label={label} title={title} {...rest}>
      {Icon && <Icon size={15} aria-hidden="true" />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

/** One of a few choices, side by side. */
export function Choice<T extends string>(props: { label: string; options: Record<T, string>; value: T; onChoose: (value: T) => void }) {
  return (
    <fieldset class="choice" aria-label={props.label}>
      {(Object.keys(props.options) as T[]).map((value) => (
        <button type="button" key={value} aria-pressed={value === props.value} onClick={() => props.onChoose(value)}>
          {props.options[value]}
        </button>
      ))}
    </fieldset>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** Fills a space that has nothing else to show. */
export function Notice({ title, icon, children }: { title: string; icon?: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="notice" role="status">
      {icon ?? <CircleAlert size={26} aria-hidden="true" />}
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

export function closeDialog() {
  dialog.value = undefined;
}

/** A search field would take the first Escape for itself. */
function leave(event: KeyboardEvent) {
  if (event.key !== "Escape" || event.isComposing) return;
  event.preventDefault();
  closeDialog();
}

export function Dialog(props: { title: string; kind: string; children: ComponentChildren; footer?: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    return () => shown?.close(); // which gives the focus back
  }, []);
  return (
    <dialog ref={element} class={props.kind} aria-label={props.title} onCancel={closeDialog} onKeyDown={leave}>
      <h2>{props.title}</h2>
      {props.children}
      {props.footer && <footer>{props.footer}</footer>}
      <Button bare icon={X} label="Close" keys="Esc" onClick={closeDialog} />
    </dialog>
  );
}

const palette = {
  White: "#f2f0ea",
  Sand: "#d9c7a3",
  Mustard: "#d0a032",
  Rust: "#b4532f",
  Red: "#a8262b",
  Pink: "#e0a7a7",
  Sage: "#9bae8f",
  Green: "#35624a",
  Sky: "#9cbcd6",
  Navy: "#27406b",
  Grey: "#8b8d90",
  Black: "#242527",
};

export function Swatches({ label, value, onChoose }: { label: string; value?: string; onChoose: (color: string) => void }) {
  return (
    <fieldset class="swatches" aria-label={label}>
      {Object.entries(palette).map(([name, color]) => (
        <button
          type="button"
          key={name}
          title={name}
          aria-label={name}
          aria-pressed={value === color}
          style={{ background: color }}
          onClick={() => onChoose(color)}
        />
      ))}
      <label title="Any colour">
        <input type="color" aria-label="Any colour" onChange={(event) => onChoose(event.currentTarget.value)} />
      </label>
    </fieldset>
  );
}

export function Select(props: { label: string; value?: string; none?: string; options: string[]; onChoose: (value: string) => void }) {
  const value = props.options.find((option) => option === props.value) ?? "";
  return (
    <label class="row">
      <span>{props.label}</span>
      <select value={value} onChange={(event) => props.onChoose(event.currentTarget.value)}>
        <option value="" disabled hidden>
          {props.none ?? "Choose…"}
        </option>
        {props.options.map((option) => (
          <option key={option} value={option}>
            {option.charAt(0).toUpperCase() + option.slice(1)}
          </option>
        ))}
      </select>
    </label>
  );
}
