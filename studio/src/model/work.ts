// What the artist has made. It never changes in place, so undo is a list of earlier ones.

import type * as wasm from "../../wasm/palswap_wasm";
import type { Area, Picture } from "../draw/picture";

export type Color = wasm.Color;
export type ColorMap = Readonly<wasm.ColorMap>;
export type Ramp = Readonly<wasm.Ramp>;
export type SpriteFile = Readonly<wasm.SpriteFile>;

export interface Sprite extends SpriteFile {
  readonly picture: Picture;
  /** The frames whose parts the artist has set right. */
  readonly corrected?: readonly Area[];
}

export interface Variant {
  readonly id: number;
  readonly name: string;
  /** Whether nobody gave it the name, which then follows its colors. */
  readonly isAutoNamed?: boolean;
  /** A cell that is its own source color is as drawn. */
  readonly colors: ColorMap;
  /** Whether its ramps are mixed into looks and crowds. */
  readonly isDealt: boolean;
  /** A fit or a painted copy is of the whole picture, locked ramps too. */
  readonly overridesLocks: boolean;
  /** What it was made with, which any new ramp then gets too. */
  readonly presets?: readonly string[];
  readonly isFitted?: boolean;
}

export interface MasterPalette {
  readonly name: string;
  readonly colors: readonly Color[];
}

export interface Work {
  /** It is the same in every state of one work. */
  readonly id: string;
  readonly name: string;
  readonly sprites: readonly Sprite[];
  readonly isSmooth: boolean;
  readonly ramps: readonly Ramp[];
  readonly variants: readonly Variant[];
  /** How many palettes have been generated, so that the next ones are new. */
  readonly generated: number;
  readonly master?: MasterPalette | undefined;
  /** Once all is fitted to that, what a crowd shows in the place of the colors as drawn. */
  readonly original?: ColorMap | undefined;
  /** The project that it was opened from. */
  readonly source?: wasm.Source | undefined;
}

export function newId(): string {
  return `:${Date.now().toString(36)}${Math.random().toString(36).slice(1)}`;
}

/** What the library needs of a sprite. */
export function fileOf({ path, bytes, shown, description, grid }: SpriteFile): SpriteFile {
  return { path, bytes, shown, description, grid };
}

/** The color that a source color is drawn in, which differs for a twin. */
export function drawnOf(ramp: Ramp, source: Color): Color {
  return ramp.twins?.[source] ?? source;
}

export type Shown = Pick<Variant, "colors" | "overridesLocks">;

export function sourcesOf(ramps: readonly Ramp[]): Color[] {
  return ramps.flatMap((ramp) => ramp.colors);
}

/** The shades of a ramp in a variant, or with none as drawn. */
export function shadesOf(ramp: Ramp, variant?: Shown): Color[] {
  const colors = ramp.isLocked && !variant?.overridesLocks ? undefined : variant?.colors;
  return ramp.colors.map((source) => {
    const cell = colors?.[source] ?? source;
    return cell === source ? drawnOf(ramp, source) : cell;
  });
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
    original: cellsOf(ramps, { colors: work.original ?? {}, overridesLocks: true }),
    variants: variants.map((variant) => ({
      name: variant.name,
      cells: cellsOf(ramps, variant),
      isDealt: variant.isDealt,
    })),
  };
}
