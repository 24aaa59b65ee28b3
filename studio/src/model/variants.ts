// Changes to the list of variants.

import { colorWord } from "../engine/colors";
import { changedRamps, pixelsOf } from "./coverage";
import { count, namer, typedName } from "./names";
import { type Colors, cellsOf, type Ramp, type Variant, type Work } from "./work";

/** A palette texture has room for these, and for as many palettes of each ramp. */
export const MOST_VARIANTS = 2000;
/** What the art as drawn is called, here and in a saved project. */
export const ORIGINAL = "original";
/** A ramp is large if it has this part of the pixels of the largest. */
const LARGE_SHARE = 0.4;

export type NewVariant = Partial<Variant> & Pick<Variant, "colors">;

export function checkRoom(work: Work, more: number): void {
  if (work.variants.length + more > MOST_VARIANTS) {
    throw new Error(`the studio holds at most ${count(MOST_VARIANTS, "variant")}; delete some`);
  }
}

export function addVariants(
  work: Work,
  added: readonly NewVariant[],
  place = work.variants.length,
): Work {
  checkRoom(work, added.length);
  const name = namer([ORIGINAL, ...work.variants.map((variant) => variant.name)]);
  const lastId = Math.max(0, ...work.variants.map((variant) => variant.id));
  const made = added.map((variant, number) => ({
    isDealt: true,
    overridesLocks: false,
    ...variant,
    id: lastId + 1 + number,
    name: name(variant.name ?? wordFor(work, variant.colors)),
  }));
  return { ...work, variants: work.variants.toSpliced(place, 0, ...made) };
}

export function changeVariant(work: Work, id: number, change: Partial<Variant>): Work {
  const variants = work.variants.map((own) => (own.id === id ? { ...own, ...change } : own));
  return { ...work, variants };
}

export function renameVariant(work: Work, id: number, text: string): Work {
  const others = work.variants.filter((own) => own.id !== id).map((own) => own.name);
  return changeVariant(work, id, { name: typedName(text, [ORIGINAL, ...others]) });
}

export function moveVariant(work: Work, id: number, to: number): Work {
  const from = work.variants.findIndex((own) => own.id === id);
  const variant = work.variants[from];
  if (!variant || to === from || !work.variants[to]) return work;
  return { ...work, variants: work.variants.toSpliced(from, 1).toSpliced(to, 0, variant) };
}

/** A variant goes by the new colors of the large ramps that it changes, and by clothes before hair. */
function wordFor(work: Work, colors: Colors): string {
  const variant = { colors, overridesLocks: false };
  const changed = changedRamps(work, variant);
  const pixels = (ramp: Ramp) => pixelsOf(work, [ramp]);
  const dyed = changed.filter((ramp) => !/skin|hair/i.test(ramp.name) && pixels(ramp) > 0);
  const telling = dyed.length > 0 ? dyed : changed;
  const least = LARGE_SHARE * Math.max(...telling.map(pixels));
  const large = telling.filter((ramp) => pixels(ramp) >= least);
  return large.length > 0 ? colorWord(cellsOf(large, variant)) : "variant";
}
