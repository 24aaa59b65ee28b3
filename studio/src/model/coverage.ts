// How much of the art a ramp covers, going by the figures that stand for the sprites.

import { type Ramp, type Shown, shadesOf, type Work } from "./work";

export function pixelsOf(work: Work, ramps: readonly Ramp[]): number {
  let pixels = 0;
  for (const color of ramps.flatMap((ramp) => ramp.colors)) {
    for (const { picture } of work.sprites) pixels += picture.coverage[color] ?? 0;
  }
  return pixels;
}

/** The first of the ramps that cover the most. */
export function largestOf(work: Work, ramps: readonly Ramp[]): Ramp | undefined {
  const pixels = ramps.map((ramp) => pixelsOf(work, [ramp]));
  return ramps[pixels.indexOf(Math.max(...pixels))];
}

export function changedRamps(work: Work, variant: Shown): Ramp[] {
  return work.ramps.filter((ramp) => shadesOf(ramp, variant).join() !== ramp.colors.join());
}
