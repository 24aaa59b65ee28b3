import { signal } from "@preact/signals";
import { FolderArchive, Gamepad2, Grid3x3, Image, type LucideIcon } from "lucide-preact";
import { count } from "../model/names";
import { download } from "../state/downloads";
import { variant, variants } from "../state/store";
import { Dialog } from "./controls";

const FORMATS = [
  ["", "Same as the art"],
  ["png", "PNG"],
  ["gif", "GIF"],
  ["apng", "Animated PNG"],
  ["aseprite", "Aseprite"],
  ["sheet", "Sprite sheet with JSON"],
] as const;

const format = signal("");

export function Downloads({ onClose }: { onClose: () => void }) {
  const [chosen, all] = [variant.value, variants.value];
  const offer = (Icon: LucideIcon, title: string, text: string, start?: () => void) => (
    <button
      type="button"
      class={Icon === FolderArchive ? "offer primary" : "offer"}
      disabled={!start}
      onClick={() => {
        onClose();
        start?.();
      }}
    >
      <Icon size={22} aria-hidden="true" />
      <strong class="name">{title}</strong>
      <span>{text}</span>
    </button>
  );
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
      {offer(
        FolderArchive,
        "All variants",
        `${count(all.length, "variant")} of every sprite, in a zip.`,
        all.length > 0 ? () => download("variants", format.value) : undefined,
      )}
      {offer(
        Image,
        chosen ? `Only ${chosen.name}` : "One variant",
        chosen ? "The variant that you are looking at." : "Choose one in the gallery first.",
        chosen && (() => download("variants", format.value, chosen)),
      )}
      {offer(Grid3x3, "Palette texture", "Every palette in one small PNG, for a shader.", () =>
        download("texture", ""),
      )}
      {offer(
        Gamepad2,
        "Project",
        "The art, palswap.toml and a ready Godot set. Drop it here again to carry on.",
        () => download("project", format.value),
      )}
    </Dialog>
  );
}
