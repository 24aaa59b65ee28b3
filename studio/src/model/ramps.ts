// Changes to how the source colors are grouped.

import type { Grouping } from "../../wasm/palswap_wasm";
import { namer, typedName } from "./names";
import type { Color, Ramp, Variant, Work } from "./work";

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
  const typed = typedName(text, [WHOLE_SET, ...others]);
  // In a project, the palettes of a ramp go by its name.
  const free = namer(work.variants.map((own) => own.name));
  const follow = (own: Variant) =>
    work.source && own.isDealt && !own.isAutoNamed && own.name.startsWith(`${name}_`)
      ? { ...own, name: free(typed + own.name.slice(name.length)) }
      : own;
  return changeRamp({ ...work, variants: work.variants.map(follow) }, name, { name: typed });
}

/** Any fitted original goes along as one more variant. */
export function groupingOf({ ramps, variants, original }: Work): Grouping {
  return {
    ramps: [...ramps],
    variants: [...variants.map((own) => own.colors), original ?? {}],
    areExact: [...variants.map((own) => own.overridesLocks), true],
  };
}

/** The work in a grouping that has grown from its own. New ramps get names that are free. */
export function withGrouping(work: Work, grouping: Grouping): Work {
  const name = rampNamer(work.ramps);
  const named = (ramp: Ramp, place: number) =>
    place < work.ramps.length ? ramp : { ...ramp, name: name(ramp.name) };
  const variants = work.variants.map((variant, place) => ({
    ...variant,
    colors: grouping.variants[place] ?? variant.colors,
  }));
  const ramps = grouping.ramps.map(named).filter((ramp) => ramp.colors.length > 0);
  return { ...work, ramps, variants, original: work.original && grouping.variants.at(-1) };
}

/** The ramps that some earlier work lacked. */
export function newRamps(before: Work, now: Work): Ramp[] {
  return now.ramps.filter((ramp) => before.ramps.every((own) => own.name !== ramp.name));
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
