import { presetNames } from "../../wasm/palswap_wasm";
import { addVariants } from "../model/variants";
import { edit, ramps, variant } from "../state/store";
import { presetOf } from "../state/variants";
import { Dialog, moveFocus } from "./controls";
import { Thumbnail } from "./Thumbnail";

export function Presets({ onClose }: { onClose: () => void }) {
  const base = variant.value;
  const add = (name: string) => {
    edit((now) => addVariants(now, [presetOf(name, now.ramps, base)]));
    onClose();
  };
  return (
    <Dialog title={`Add a preset of ${base?.name ?? "the original"}`} onClose={onClose}>
      <div class="tiles" role="toolbar" aria-label="Presets" onKeyDown={moveFocus}>
        {presetNames().map((name) => (
          <button key={name} type="button" class="tile" onClick={() => add(name)}>
            <span class="frame">
              <Thumbnail shown={presetOf(name, ramps.value, base)} />
            </span>
            <span class="name">{name}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
