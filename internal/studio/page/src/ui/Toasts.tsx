import { CircleAlert, Info, TriangleAlert, X } from "lucide-preact";
import { dismiss, toasts } from "../store";
import { capital } from "../words";
import { Button } from "./parts";

const icons = { error: CircleAlert, warning: TriangleAlert, note: Info };

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => {
        const Icon = icons[toast.kind];
        // An error gives its cause, and after the last semicolon its remedy.
        const cut = toast.kind === "error" ? toast.text.lastIndexOf("; ") : -1;
        const [text, remedy] = cut < 0 ? [toast.text, toast.remedy] : [toast.text.slice(0, cut), toast.text.slice(cut + 2)];
        return (
          <div
            key={toast.text}
            class={`toast ${toast.kind}`}
            role={toast.kind === "error" ? "alert" : "status"}
            onAnimationEnd={() => dismiss(toast)}
          >
            <Icon size={16} aria-hidden="true" />
            <p>
              {capital(text)}
              {remedy && <small>{capital(remedy)}</small>}
            </p>
            <Button bare icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
          </div>
        );
      })}
    </div>
  );
}
