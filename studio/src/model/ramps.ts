// Changes to how the source colors are grouped.

import { type Coloring, colorWord, darkToLight } from "../../wasm/palswap_wasm";
import { namer, typedName } from "./names";
import type { Color, Ramp, Work } from "./work";

/** A project file's word for the whole set. */
const WHOLE_SET = "all";

export function rampOf(ramps: readonly Ramp[], shade: Color | undefined): Ramp | undefined {
  return ramps.find((ramp) => shade && ramp.colors.includes(shade));
}

export function rampNamer(ramps: readonly Ramp[]): (wish: string) => string {
  return namer([WHOLE_SET, ...ramps.map((ramp) => ramp.name)]);
}

export function changeRamp(work: Work, name: string, change: Partial<Ramp>): Work {
  const ramps = work.ramps.map((ramp) => (ramp.name === name ? { ...ramp, ...change } : ramp));
  return { ...work, ramps };
}

export function renameRamp(work: Work, name: string, text: string): Work {
  const others = work.ramps.map((ramp) => ramp.name).filter((other) => other !== name);
  return changeRamp(work, name, { name: typedName(text, [WHOLE_SET, ...others]) });
}

/** Moves some shades of one ramp into another, or with no name into a new one just after it. */
export function moveShades(work: Work, shades: readonly Color[], to?: string): Work {
  const moved = (ramp: Ramp): Ramp[] => {
    const colors = ramp.colors.filter((color) => !shades.includes(color));
    if (ramp.name === to) return [{ ...ramp, colors: darkToLight([...colors, ...shades]) }];
    if (colors.length === ramp.colors.length) return [ramp];
    const rest = { ...ramp, colors };
    if (to) return [rest];
    return [rest, { ...ramp, name: rampNamer(work.ramps)(colorWord(shades)), colors: shades }];
  };
  return { ...work, ramps: work.ramps.flatMap(moved).filter((ramp) => ramp.colors.length > 0) };
}

/** The work in a coloring that has grown from its own. New ramps get names that are free. */
export function withColoring(work: Work, coloring: Coloring): Work {
  const name = rampNamer(work.ramps);
  const named = (ramp: Ramp, place: number) =>
    place < work.ramps.length ? ramp : { ...ramp, name: name(ramp.name) };
  const variants = work.variants.map((variant, place) => ({
    ...variant,
    colors: coloring.variants[place] ?? variant.colors,
  }));
  return { ...work, ramps: coloring.ramps.map(named), variants };
}

/** Forgets the source colors that the art no longer has. */
export function keepColors(work: Work, colors: readonly Color[]): Work {
  const used = new Set(colors);
  const ramps = work.ramps.map((ramp) => ({
    ...ramp,
    colors: ramp.colors.filter((color) => used.has(color)),
  }));
  return { ...work, ramps: ramps.filter((ramp) => ramp.colors.length > 0) };
}
