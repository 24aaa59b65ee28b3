import { useSignal } from "@preact/signals";
import { ChevronRight, Dices, LockOpen, Scissors, Smile } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { generate } from "../../wasm/palswap_wasm";
import { changeRamp, renameRamp } from "../model/ramps";
import { type Color, type MasterPalette, paired, type Ramp, shadesOf } from "../model/work";
import { markSkin, merge, split } from "../state/regrouping";
import { edit, ramp, ramps, shade, variant, variants, work } from "../state/store";
import { fitVariants, recolor } from "../state/variants";
import { Button, Field, isRepeat, moveFocus, Strip } from "./controls";
import { following, Picker, Shades } from "./Picker";

const IDEAS = 12;
const MIXES = 20;

/** Everything about the chosen ramp. */
export function Inspector() {
  const [own, master] = [ramp.value, work.value?.master];
  if (!own) return null;
  return (
    <section class="inspector" aria-label="Chosen ramp">
      <div class="title">
        <Field
          label="Ramp name"
          value={own.name}
          onEnter={(text) => edit((now) => renameRamp(now, own.name, text))}
        />
        <span class="name">{variant.value ? `in ${variant.value.name}` : "new variant"}</span>
        <Button
          label="Mark as skin"
          icon={Smile}
          bare="always"
          hint="every variant then leaves it as drawn"
          isPressed={/^skin(_\d+)?$/.test(own.name)}
          onClick={() => markSkin(own)}
        />
      </div>
      <Shades own={own} />
      {own.isLocked ? (
        <div class="locked">
          <p>
            {shadesOf(own, variant.value).join() === own.colors.join()
              ? "This ramp is locked, so it stays as drawn."
              : "This ramp is locked, but a fit or a painted copy recolors the whole picture."}
          </p>
          <Button
            label="Unlock"
            icon={LockOpen}
            onClick={() => edit((now) => changeRamp(now, own.name, { isLocked: false }))}
          />
        </div>
      ) : (
        <>
          <Picker own={own} />
          {master && <Master master={master} />}
          <Ideas own={own} />
          <Mixes own={own} />
        </>
      )}
      <Regroup own={own} />
    </section>
  );
}

interface ChipsProps {
  title: string;
  chips: readonly { name: string; shades: readonly Color[]; choose: () => void }[];
  /** The shades to mark as the ones in use. */
  used?: readonly Color[];
  children?: ComponentChildren;
}

function Chips({ title, chips, used, children }: ChipsProps) {
  return (
    <div class="group">
      <header>
        <h3 class="name">{title}</h3>
        {children}
      </header>
      <div class="chips" role="toolbar" aria-label={title} onKeyDown={moveFocus}>
        {chips.map(({ name, shades, choose }, place) => (
          <button
            key={place}
            type="button"
            tabIndex={place === 0 ? 0 : -1}
            title={name}
            aria-label={name}
            aria-current={shades.join() === used?.join()}
            onClick={(event) => isRepeat(event) || choose()}
          >
            <Strip colors={shades} />
          </button>
        ))}
      </div>
    </div>
  );
}

const chipOf = (own: Ramp, name: string, shades: readonly Color[]) => ({
  name,
  shades,
  choose: () => recolor(paired(own.colors, shades)),
});

function Ideas({ own }: { own: Ramp }) {
  const seed = useSignal(2);
  const palettes = useMemo(() => generate([[own, 0]], IDEAS, IDEAS, seed.value), [own, seed.value]);
  const chips = palettes
    .map((colors) => shadesOf(own, { colors, overridesLocks: false }))
    .map((shades) => chipOf(own, `Use ${shades[shades.length >> 1]}`, shades));
  return (
    <Chips title="Ideas" chips={chips} used={shadesOf(own, variant.value)}>
      <Button label="Other ideas" icon={Dices} bare="always" onClick={() => seed.value++} />
    </Chips>
  );
}

function Mixes({ own }: { own: Ramp }) {
  const page = useSignal(0);
  const others = variants.value.filter((other) => other !== variant.value);
  // The chosen variant's chip stays as it was, or the rest would move under the pointer as it changes.
  const chips = useMemo(() => {
    const all = new Map<string, ReturnType<typeof chipOf>>();
    for (const other of [undefined, ...variants.value]) {
      const shades = shadesOf(own, other);
      const chip = chipOf(own, `Take ${own.name} from ${other?.name ?? "the original"}`, shades);
      if (!all.has(shades.join())) all.set(shades.join(), chip);
    }
    return all;
  }, [own, `${others.map((other) => [other.name, shadesOf(own, other)])}`]);
  const used = shadesOf(own, variant.value);
  const start = (page.value % Math.ceil(chips.size / MIXES)) * MIXES;
  return (
    <Chips
      title="Mix from your variants"
      chips={[...chips.values()].slice(start, start + MIXES)}
      used={used}
    >
      {chips.size > MIXES && (
        <Button
          label="More to mix"
          icon={ChevronRight}
          bare="always"
          onClick={() => page.value++}
        />
      )}
    </Chips>
  );
}

function Master({ master }: { master: MasterPalette }) {
  const chosen = variant.value;
  const chip = (color: Color) => ({
    name: color,
    shades: [color],
    choose: () => recolor(following(color)),
  });
  return (
    <div class="master">
      <Chips title={master.name} chips={master.colors.map(chip)}>
        <Button
          label="Fit"
          hint="Take every color of this variant from the palette"
          isDisabled={!chosen}
          onClick={() => fitVariants(chosen)}
        />
        <Button
          label="Fit all"
          hint="Take every color of every variant and crowd from the palette"
          onClick={() => fitVariants()}
        />
      </Chips>
    </div>
  );
}

/** For when the guess put a color with the wrong ones. */
function Regroup({ own }: { own: Ramp }) {
  const place = own.colors.indexOf(shade.value ?? "");
  const chip = (other: Ramp) => ({
    name: `Take in ${other.name}`,
    shades: shadesOf(other),
    choose: () => merge(other),
  });
  return (
    <Chips title="Merge with" chips={ramps.value.filter((other) => other !== own).map(chip)}>
      <Button
        label="Split"
        icon={Scissors}
        hint="Make a new ramp of the chosen shade and the lighter ones, or of the darkest alone"
        isDisabled={own.colors.length < 2}
        onClick={() => split(own.colors.slice(place, place === 0 ? 1 : undefined))}
      />
    </Chips>
  );
}
