// What the studio knows of a work and a project file cannot say. It travels beside that as JSON.

import { type Color, cellsOf, type MasterPalette, paired, type Variant, type Work } from "./work";

export const REMARKS_FILE = "palswap.studio.json";
const VERSION = 1;

interface VariantRemarks extends Omit<Variant, "id" | "colors"> {
  /** The colors that it holds for each ramp that is locked. */
  readonly hidden: readonly (readonly [ramp: string, shades: readonly Color[]])[];
}

interface Remarks {
  readonly version: number;
  readonly locked: readonly string[];
  readonly variants: readonly VariantRemarks[];
  readonly grids: readonly (readonly [sprite: string, grid: string])[];
  readonly generated: number;
  readonly master: MasterPalette | undefined;
}

export function remarksOf({ ramps, variants, sprites, generated, master }: Work): string {
  const locked = ramps.filter((ramp) => ramp.isLocked);
  const remarked = ({ id: _, colors, ...rest }: Variant): VariantRemarks => {
    const held = locked.filter(
      (ramp) => !rest.overridesLocks && ramp.colors.some((own) => (colors[own] ?? own) !== own),
    );
    return {
      ...rest,
      hidden: held.map((ramp) => [ramp.name, cellsOf([ramp], { colors, overridesLocks: true })]),
    };
  };
  const remarks: Remarks = {
    version: VERSION,
    locked: locked.map((ramp) => ramp.name),
    variants: variants.map(remarked),
    grids: sprites.flatMap(({ path, grid }) => (grid ? [[path, grid] as const] : [])),
    generated,
    master,
  };
  return JSON.stringify(remarks);
}

function parsed(text: string): Remarks {
  const remarks = JSON.parse(text) as Remarks;
  if (remarks.version !== VERSION) throw new Error("it is of a newer version");
  return remarks;
}

export function remarkedGrid(text: string, path: string): string | undefined {
  return parsed(text).grids.find((own) => own[0] === path)?.[1];
}

/** The project file has the last word, as it may have been edited since. */
export function withRemarks(work: Work, text: string): Work {
  const { locked, generated, master, ...remarks } = parsed(text);
  const places = new Map(remarks.variants.map((own, place) => [own.name, place]));
  const added = work.variants.filter((own) => !places.has(own.name) && own.isDealt);
  const ramps = work.ramps.map((ramp) => {
    const isUnused = added.every((own) => `${cellsOf([ramp], own)}` === `${cellsOf([ramp])}`);
    return { ...ramp, isLocked: ramp.isLocked || (locked.includes(ramp.name) && isUnused) };
  });
  const remarked = (variant: Variant): Variant => {
    const own = remarks.variants[places.get(variant.name) ?? -1];
    if (!own) return variant;
    const { hidden, ...rest } = own;
    const overridesLocks = variant.overridesLocks || own.overridesLocks;
    const held = hidden.map(([name, shades]) => {
      const ramp = ramps.find((ramp) => ramp.name === name && ramp.isLocked && !overridesLocks);
      return ramp?.colors.length === shades.length ? paired(ramp.colors, shades) : {};
    });
    const colors = Object.assign({}, variant.colors, ...held);
    return { ...variant, ...rest, colors, overridesLocks, isDealt: variant.isDealt && own.isDealt };
  };
  const rank = (own: Variant) => places.get(own.name) ?? places.size;
  const variants = work.variants.map(remarked).toSorted((a, b) => rank(a) - rank(b));
  return { ...work, ramps, variants, generated, master };
}
