import { useSignal } from "@preact/signals";
import {
  ArrowLeft,
  ArrowRight,
  Brush,
  Copy,
  Palette,
  Sparkles,
  SunMoon,
  Trash2,
  Users,
} from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { changeVariant, moveVariant, ORIGINAL, renameVariant } from "../model/variants";
import type { Variant } from "../model/work";
import { askForFiles } from "../state/incoming";
import { open } from "../state/opening";
import { edit, shown, variant, variantId, variants } from "../state/store";
import { BATCH, deleteVariant, duplicateVariant, generateVariants } from "../state/variants";
import { Button, Field, moveFocus } from "./controls";
import { Presets } from "./Presets";
import { useInSight, useNearby } from "./scrolling";
import { Thumbnail } from "./Thumbnail";

/** The type of the data in the drag of a tile. */
const TILE = "application/x-palswap-variant";

function shift(by: number): void {
  const own = variant.value;
  if (own) edit((now) => moveVariant(now, own.id, now.variants.indexOf(own) + by));
}

function onKeyDown(event: KeyboardEvent): void {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Delete" || event.key === "Backspace") deleteVariant();
  else if (by && event.shiftKey) shift(by);
  else return void moveFocus(event)?.click();
  // The tile that had the focus is about to move or go.
  const tiles = event.currentTarget as HTMLElement;
  requestAnimationFrame(() => tiles.querySelector<HTMLElement>("[aria-current=true]")?.focus());
}

export function Gallery() {
  const [chosen, isOfferingPresets] = [variant.value, useSignal(false)];
  return (
    <section class="gallery" aria-labelledby="variants">
      <div class="bar">
        <h2 id="variants">
          Variants <span>{variants.value.length}</span>
        </h2>
        <Button label={`Generate ${BATCH}`} icon={Sparkles} hint="G" onClick={generateVariants} />
        <Button
          label="Preset"
          icon={SunMoon}
          hint="Night, frozen, gold and more"
          onClick={() => (isOfferingPresets.value = true)}
        />
        <Button
          label="Fit to palette"
          icon={Palette}
          hint="Open a palette file, such as one from Lospec"
          onClick={() => open(askForFiles(), "palette")}
        />
        <Button
          label="From a copy"
          icon={Brush}
          hint="Open a copy of the art that you recolored by hand"
          onClick={() => open(askForFiles(), "copy")}
        />
      </div>
      <ChosenVariant own={chosen} />
      <Tiles />
      {isOfferingPresets.value && <Presets onClose={() => (isOfferingPresets.value = false)} />}
    </section>
  );
}

function ChosenVariant({ own }: { own: Variant | undefined }) {
  const bare = { bare: "always", isDisabled: !own } as const;
  return (
    <div class="bar chosen">
      <Field
        label="Variant name"
        value={own?.name ?? ORIGINAL}
        isDisabled={!own}
        onEnter={(text) => own && edit((now) => renameVariant(now, own.id, text))}
      />
      <Button
        {...bare}
        label="Mix into crowds"
        icon={Users}
        isPressed={own?.isDealt ?? true}
        onClick={() => own && edit((now) => changeVariant(now, own.id, { isDealt: !own.isDealt }))}
      />
      <Button {...bare} label="Move earlier" icon={ArrowLeft} onClick={() => shift(-1)} />
      <Button {...bare} label="Move later" icon={ArrowRight} onClick={() => shift(1)} />
      <Button bare="always" label="Duplicate" icon={Copy} hint="D" onClick={duplicateVariant} />
      <Button {...bare} label="Delete" icon={Trash2} isOnce onClick={deleteVariant} />
    </div>
  );
}

function Tiles() {
  const grid = useRef<HTMLDivElement>(null);
  const all = [undefined, ...variants.value];
  const chosen = all.indexOf(variant.value);
  const nearby = useNearby(grid, all.length, chosen);
  return (
    <div ref={grid} class="tiles" role="toolbar" aria-label="Variants" onKeyDown={onKeyDown}>
      {nearby.map(({ place, line }) => (
        <Tile key={all[place]?.id ?? 0} own={all[place]} line={line} isChosen={place === chosen} />
      ))}
    </div>
  );
}

interface TileProps {
  own: Variant | undefined;
  line: number;
  isChosen: boolean;
}

function Tile({ own, line, isChosen }: TileProps) {
  const tile = useInSight<HTMLButtonElement>(isChosen, line);
  const place = () => (own ? variants.value.indexOf(own) : 0);
  useLayoutEffect(() => {
    // Keys act on the chosen tile, so among the tiles that is the one with the focus.
    const item = isChosen ? tile.current : null;
    if (item?.parentElement?.contains(document.activeElement)) item.focus({ preventScroll: true });
  }, [isChosen]);
  const colors = isChosen && own ? shown.value : own;
  return (
    <button
      ref={tile}
      type="button"
      class="tile"
      style={{ "--place": `${line + 1}` }}
      tabIndex={isChosen ? 0 : -1}
      title={own?.name}
      aria-current={isChosen}
      draggable={own !== undefined}
      onClick={() => (variantId.value = own?.id)}
      onDragStart={(event) => event.dataTransfer?.setData(TILE, `${own?.id}`)}
      onDragOver={(event) => event.dataTransfer?.types.includes(TILE) && event.preventDefault()}
      onDrop={(event) => {
        const id = Number(event.dataTransfer?.getData(TILE));
        if (id) edit((now) => moveVariant(now, id, place()));
      }}
    >
      <span class="frame">
        <Thumbnail shown={colors} />
      </span>
      <span class="name">{own?.name ?? ORIGINAL}</span>
    </button>
  );
}
