import { computed, signal, useSignalEffect } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import "vanilla-colorful/hex-color-picker.js";
import { parseColor, pick } from "../../wasm/palswap_wasm";
import { type Color, type ColorMap, drawnOf, paired, type Ramp, shadesOf } from "../model/work";
import { complain } from "../state/notices";
import { dragged, pickedShade, ramp, shade, shown } from "../state/store";
import { recolor } from "../state/variants";
import { Button, Field, Segments } from "./controls";
import { takeTouchAsMouse } from "./pointers";

const REACHES = [
  [true, "Whole ramp"],
  [false, "One shade"],
] as const;

const isWholeRamp = signal(true);

/** What the chosen shade is now. */
const current = computed(() => {
  const place = ramp.value?.colors.indexOf(shade.value ?? "") ?? 0;
  return (ramp.value && shadesOf(ramp.value, shown.value)[place]) ?? "#000000";
});

/** What the picker last made, and from what. To go on from its own result would wear the shading down. */
let last = { made: "", from: [] as readonly Color[] };

/** The colors that follow when the chosen shade becomes `picked`. They keep the shading that the variant has. */
export function following(picked: Color): ColorMap {
  const [own, source] = [ramp.value, shade.value];
  if (!own || !source) return {};
  const now = shadesOf(own, shown.value);
  const isFlat = new Set(now).size === 1;
  const from = isFlat ? shadesOf(own) : `${own.colors} ${now}` === last.made ? last.from : now;
  const colors = pick(
    own.colors,
    isWholeRamp.value ? from : shadesOf(own),
    own.colors.indexOf(source),
    picked,
    isWholeRamp.value,
  );
  const made = own.colors.map((it, place) => colors[it] ?? now[place]);
  last = { made: `${own.colors} ${made}`, from: isWholeRamp.value ? from : (made as Color[]) };
  return colors;
}

export function Shades({ own }: { own: Ramp }) {
  const shades = shadesOf(own, shown.value);
  return (
    <fieldset class="shades" aria-label="Shades">
      {own.colors.map((source, place) => (
        <label key={source} title={`${source} becomes ${shades[place]}`}>
          <input
            type="radio"
            name="shade"
            aria-label={`${source} becomes ${shades[place]}`}
            checked={source === shade.value}
            onChange={() => (pickedShade.value = source)}
          />
          <span style={{ background: shades[place] }} />
          <span style={{ background: drawnOf(own, source) }} />
        </label>
      ))}
    </fieldset>
  );
}

export function Picker({ own }: { own: Ramp }) {
  const enter = (text: string) => {
    try {
      recolor(following(parseColor(text)));
    } catch (error) {
      complain(error);
    }
  };
  return (
    <>
      <Plane />
      <div class="row">
        <Segments
          label="What the picker changes"
          options={REACHES}
          value={isWholeRamp.value}
          onChange={(is) => (isWholeRamp.value = is)}
        />
        <Field label="Hex color" value={current.value} onEnter={enter} />
        <Button
          label="Back to the drawn colors"
          icon={RotateCcw}
          bare="always"
          onClick={() =>
            recolor(
              isWholeRamp.value ? paired(own.colors, own.colors) : following(shade.value ?? ""),
            )
          }
        />
      </div>
    </>
  );
}

/** A drag shows at once, and becomes one step of the work when it ends. So do keys, until the focus leaves. */
function Plane() {
  const holder = useRef<HTMLDivElement>(null);
  const picker = useRef(document.createElement("hex-color-picker"));
  // Near black and white another shade takes the picked color, and the handle must not jump then.
  const lastResult = useRef<Color | undefined>(undefined);

  useEffect(() => {
    const own = picker.current;
    const stop = new AbortController();
    let colors: ColorMap | undefined;
    let keys = Symbol();
    const drag = () => {
      colors = following(own.color);
      lastResult.current = colors[shade.value ?? ""];
      dragged.value = colors;
    };
    const finish = ({ type }: Event) => {
      if (colors) recolor(colors, type === "keyup" ? keys : undefined);
      colors = undefined;
    };
    own.addEventListener("color-changed", drag, stop);
    for (const end of ["pointerup", "pointercancel", "keyup", "blur"]) {
      addEventListener(end, finish, stop);
    }
    own.addEventListener("focusout", () => (keys = Symbol()), stop);
    takeTouchAsMouse(own);
    holder.current?.append(own);
    return () => stop.abort();
  }, []);

  useSignalEffect(() => {
    if (current.value === lastResult.current) return;
    lastResult.current = undefined;
    picker.current.color = current.value;
  });

  return <div ref={holder} class="plane" />;
}
