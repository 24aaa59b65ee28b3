import { signal } from "@preact/signals";
import { FolderArchive, Gamepad2, Grid3x3, Image } from "lucide-preact";
import type { Bundle } from "../engine/worker";
import { count } from "../model/names";
import type { Variant } from "../model/work";
import { download } from "../state/downloads";
import { variant, variants } from "../state/store";
import { Dialog, Offer } from "./controls";

const FORMATS = [
  ["same", "Same as the art"],
  ["png", "PNG"],
  ["gif", "GIF"],
  ["apng", "Animated PNG"],
  ["aseprite", "Aseprite"],
  ["sheet", "Sprite sheet with JSON"],
] as const;

const format = signal("same");

export function Downloads({ onClose }: { onClose: () => void }) {
  const [chosen, all] = [variant.value, variants.value];
  const start = (kind: Bundle, only?: Variant) => () => {
    onClose();
    download(kind, format.value, only);
  };
  return (
    <Dialog title="Download" onClose={onClose}>
      <label class="row">
        Format
        <select
          value={format.value}
          onChange={(event) => (format.value = event.currentTarget.value)}
        >
          {FORMATS.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </label>
      <Offer
        icon={FolderArchive}
        title="All variants"
        isPrimary
        onClick={all[0] && start("variants")}
      >
        {count(all.length, "variant")} of every sprite, in a zip.
      </Offer>
      <Offer
        icon={Image}
        title={chosen ? `Only ${chosen.name}` : "One variant"}
        onClick={chosen && start("variants", chosen)}
      >
        {chosen ? "The variant that you are looking at." : "Choose one in the gallery first."}
      </Offer>
      <Offer icon={Grid3x3} title="Palette texture" onClick={start("texture")}>
        Every palette in one small PNG, for a shader.
      </Offer>
      <Offer icon={Gamepad2} title="Project" onClick={start("project")}>
        The art, palswap.toml and a ready Godot set. Drop it here again to carry on.
      </Offer>
    </Dialog>
  );
}
