// What the artist has made. It never changes in place, so undo is a list of earlier ones.

import type * as wasm from "../../wasm/palswap_wasm";
import type { Picture } from "../draw/picture";

export type Color = wasm.Color;
export type ColorMap = Readonly<wasm.ColorMap>;
export type Ramp = Readonly<wasm.Ramp>;
export type SpriteFile = Readonly<wasm.SpriteFile>;

export interface Sprite extends SpriteFile {
  readonly picture: Picture;
}

export interface Variant {
  readonly id: number;
  readonly name: string;
  readonly colors: ColorMap;
  /** Whether its ramps are mixed into looks and crowds. */
  readonly isDealt: boolean;
  /** A fit or a painted copy is of the whole picture, locked ramps too. */
  readonly overridesLocks: boolean;
}

export interface MasterPalette {
  readonly name: string;
  readonly colors: readonly Color[];
}

export interface Work {
  readonly name: string;
  readonly sprites: readonly Sprite[];
  readonly isSmooth: boolean;
  readonly ramps: readonly Ramp[];
  readonly variants: readonly Variant[];
  /** How many palettes have been generated, so that the next ones are new. */
  readonly generated: number;
  readonly master?: MasterPalette;
}

export type Shown = Pick<Variant, "colors" | "overridesLocks">;

export function sourcesOf(ramps: readonly Ramp[]): Color[] {
  return ramps.flatMap((ramp) => ramp.colors);
}

/** The shades of a ramp in a variant, or with none as drawn. */
export function shadesOf(ramp: Ramp, variant?: Shown): Color[] {
  const colors = ramp.isLocked && !variant?.overridesLocks ? undefined : variant?.colors;
  return ramp.colors.map((source) => colors?.[source] ?? source);
}

export function cellsOf(ramps: readonly Ramp[], variant?: Shown): Color[] {
  return ramps.flatMap((ramp) => shadesOf(ramp, variant));
}

export function paired(sources: readonly Color[], cells: readonly Color[]): ColorMap {
  return Object.fromEntries(sources.map((source, place) => [source, cells[place] ?? source]));
}

export function draftOf(work: Work, variants = work.variants): wasm.Draft {
  const { name, isSmooth, ramps } = work;
  return {
    name,
    isSmooth,
    ramps,
    sprites: work.sprites.map((sprite) => sprite.path),
    variants: variants.map((variant) => ({
      name: variant.name,
      cells: cellsOf(ramps, variant),
      isDealt: variant.isDealt,
    })),
  };
}
