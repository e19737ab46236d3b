import { shortcuts } from "../keys";
import { Dialog } from "./parts";

const pointer = [
  { shown: "Drag", does: "Move a thing, or orbit from anywhere else" },
  { shown: "Right-drag", does: "Orbit, even over things" },
  { shown: "Shift Drag", does: "Pan" },
  { shown: "Shift Click", does: "Select several" },
];

export function Keys() {
  return (
    <Dialog title="Mouse and keys" kind="keys">
      <dl>
        {[...pointer, ...shortcuts].map(({ shown, does }) => (
          <div key={shown}>
            <dt>{does}</dt>
            <dd>
              {shown.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
