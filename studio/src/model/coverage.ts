// How much of the art a ramp covers, going by the figure that the gallery shows first.

import { type Ramp, type Shown, shadesOf, sourcesOf, type Work } from "./work";

export function pixelsOf(work: Work, ramps: readonly Ramp[]): number {
  const coverage = work.sprites[0]?.picture.coverage ?? {};
  return sourcesOf(ramps).reduce((pixels, color) => pixels + (coverage[color] ?? 0), 0);
}

/** The first of the ramps that cover the most. */
export function largestOf(work: Work, ramps: readonly Ramp[]): Ramp | undefined {
  const pixels = ramps.map((ramp) => pixelsOf(work, [ramp]));
  return ramps[pixels.indexOf(Math.max(...pixels))];
}

export function changedRamps(work: Work, variant: Shown): Ramp[] {
  return work.ramps.filter((ramp) => shadesOf(ramp, variant).join() !== ramp.colors.join());
}
