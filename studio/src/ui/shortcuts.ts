import { isPlaying } from "../state/playing";
import { pickedShade, redo, undo, work } from "../state/store";
import { duplicateVariant, generateVariants } from "../state/variants";
import { fit, isOutlining, toggleComparing, tool, zoom } from "./view";

type Keys = Record<string, (() => void) | undefined>;

const PLAIN: Keys = {
  "+": () => zoom(1),
  "=": () => zoom(1),
  "-": () => zoom(-1),
  0: fit,
  c: toggleComparing,
  o: () => (isOutlining.value = !isOutlining.value),
  p: () => (isPlaying.value = !isPlaying.value),
  g: generateVariants,
  d: duplicateVariant,
  escape() {
    if (tool.value === "pick") pickedShade.value = undefined;
    tool.value = "pick";
  },
};

/** Undo belongs to a text field only while that holds text which has not been entered. */
function isTyping({ target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLInputElement) || target.type !== "text") return false;
  return !(ctrlKey || metaKey) || target.value !== target.defaultValue;
}

export function onShortcut(event: KeyboardEvent): void {
  if (isTyping(event) || event.altKey || document.querySelector("dialog")) return;
  const withControl: Keys = { z: event.shiftKey ? redo : undo, y: redo };
  const plain = work.value && !(event.target instanceof HTMLSelectElement) ? PLAIN : {};
  const action = (event.ctrlKey || event.metaKey ? withControl : plain)[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
