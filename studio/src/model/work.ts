// What the artist has made. It never changes in place, so undo is a list of earlier ones.

import type { Picture } from "../draw/picture";

/** A color as `#rrggbb`. */
export type Hex = string;
/** What some source colors become. */
export type Colors = Readonly<Record<Hex, Hex>>;

export interface SpriteFile {
  /** Its path in a saved project. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface Sprite extends SpriteFile {
  readonly picture: Picture;
}

export interface Ramp {
  readonly name: string;
  readonly colors: readonly Hex[];
  /** It shows as drawn, whatever colors the variants hold for it. */
  readonly isLocked: boolean;
}

export interface Variant {
  readonly id: number;
  readonly name: string;
  readonly colors: Colors;
  /** Whether its ramps are mixed into looks and crowds. */
  readonly isDealt: boolean;
  /** A fit or a painted copy is of the whole picture, locked ramps too. */
  readonly overridesLocks: boolean;
}

export interface MasterPalette {
  readonly name: string;
  readonly colors: readonly Hex[];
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

/** The work as the library writes it to `palswap.toml`, and reads it from there. */
export interface Draft {
  readonly name: string;
  readonly sprites: readonly string[];
  readonly isSmooth: boolean;
  readonly ramps: readonly Ramp[];
  readonly variants: readonly { name: string; cells: readonly Hex[]; isDealt: boolean }[];
}

export type Shown = Pick<Variant, "colors" | "overridesLocks">;

export function sourcesOf(ramps: readonly Ramp[]): Hex[] {
  return ramps.flatMap((ramp) => ramp.colors);
}

/** The shades of a ramp in a variant, or with none as drawn. */
export function shadesOf(ramp: Ramp, variant?: Shown): Hex[] {
  const colors = ramp.isLocked && !variant?.overridesLocks ? undefined : variant?.colors;
  return ramp.colors.map((source) => colors?.[source] ?? source);
}

export function cellsOf(ramps: readonly Ramp[], variant?: Shown): Hex[] {
  return ramps.flatMap((ramp) => shadesOf(ramp, variant));
}

export function paired(sources: readonly Hex[], cells: readonly Hex[]): Colors {
  return Object.fromEntries(sources.map((source, place) => [source, cells[place] ?? source]));
}

export function draftOf(work: Work, variants = work.variants): Draft {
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
