// Changes to how the source colors are grouped. None of them changes a variant's colors.

import { colorWord, darkToLight, grow } from "../engine/colors";
import { namer, typedName } from "./names";
import { type Hex, paired, type Ramp, sourcesOf, type Variant, type Work } from "./work";

/** A project file's word for the whole set. */
const WHOLE_SET = "all";

export function rampOf(ramps: readonly Ramp[], shade: Hex | undefined): Ramp | undefined {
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
export function moveShades(work: Work, shades: readonly Hex[], to?: string): Work {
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

/** Lists the colors that are new to the work, grouped as the library guessed them. */
export function adoptColors(work: Work, guessed: readonly Ramp[]): Work {
  const listed = new Set(sourcesOf(work.ramps));
  const adopt = (now: Work, guess: Ramp): Work => {
    const colors = guess.colors.filter((color) => !listed.has(color));
    const known = guess.colors.find((color) => listed.has(color));
    const home = rampOf(now.ramps, known);
    if (colors.length === 0) return now;
    if (!home || !known) {
      const name = rampNamer(now.ramps)(guess.name);
      return { ...now, ramps: [...now.ramps, { ...guess, name, colors }] };
    }
    // A new shade must follow its ramp in the variants that are there, or it would not swap.
    const whole = darkToLight([...home.colors, ...colors]);
    const follow = (variant: Variant): Variant => {
      const grown = paired(whole, grow(whole, known, variant.colors[known] ?? known));
      const added = colors.map((color) => [color, grown[color] ?? color]);
      return { ...variant, colors: { ...Object.fromEntries(added), ...variant.colors } };
    };
    return { ...changeRamp(now, home.name, { colors: whole }), variants: now.variants.map(follow) };
  };
  return guessed.reduce(adopt, work);
}

/** Forgets the source colors that the art no longer has. */
export function keepColors(work: Work, colors: readonly Hex[]): Work {
  const used = new Set(colors);
  const ramps = work.ramps.map((ramp) => ({
    ...ramp,
    colors: ramp.colors.filter((color) => used.has(color)),
  }));
  return { ...work, ramps: ramps.filter((ramp) => ramp.colors.length > 0) };
}
