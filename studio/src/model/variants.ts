// Changes to the list of variants.

import { variantWord } from "../../wasm/palswap_wasm";
import { coverageOf } from "./coverage";
import { count, namer, typedName } from "./names";
import type { Variant, Work } from "./work";

/** A palette texture has room for these, and for as many palettes of each ramp. */
export const MOST_VARIANTS = 2000;
/** What the art as drawn is called, here and in a saved project. */
export const ORIGINAL = "original";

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
  const coverage = coverageOf(work, work.ramps);
  const made = added.map((variant, number) => ({
    isDealt: true,
    overridesLocks: false,
    isAutoNamed: !variant.name,
    ...variant,
    id: lastId + 1 + number,
    name: name(variant.name || variantWord(coverage, variant.colors)),
  }));
  return { ...work, variants: work.variants.toSpliced(place, 0, ...made) };
}

export function changeVariant(work: Work, id: number, change: Partial<Variant>): Work {
  const changed = (own: Variant) => withTrueName(work, { ...own, ...change });
  return { ...work, variants: work.variants.map((own) => (own.id === id ? changed(own) : own)) };
}

/** A name that nobody gave follows the colors. */
function withTrueName(work: Work, variant: Variant): Variant {
  const word = variant.isAutoNamed && variantWord(coverageOf(work, work.ramps), variant.colors);
  if (!word || word === variant.name.replace(/_\d+$/, "")) return variant;
  return { ...variant, name: namer([ORIGINAL, ...work.variants.map((own) => own.name)])(word) };
}

export function renameVariant(work: Work, id: number, text: string): Work {
  const others = work.variants.filter((own) => own.id !== id).map((own) => own.name);
  return changeVariant(work, id, {
    name: typedName(text, [ORIGINAL, ...others]),
    isAutoNamed: false,
  });
}

export function moveVariant(work: Work, id: number, to: number): Work {
  const from = work.variants.findIndex((own) => own.id === id);
  const variant = work.variants[from];
  if (!variant || to === from || !work.variants[to]) return work;
  return { ...work, variants: work.variants.toSpliced(from, 1).toSpliced(to, 0, variant) };
}
