// The ways to make and change variants.

import { applyPreset } from "../../wasm/palswap_wasm";
import { engine, syncArt } from "../engine/client";
import { coverageOf } from "../model/coverage";
import {
  addVariants,
  changeVariant,
  checkRoom,
  MOST_VARIANTS,
  type NewVariant,
} from "../model/variants";
import {
  type ColorMap,
  cellsOf,
  type MasterPalette,
  paired,
  type Ramp,
  type Shown,
  sourcesOf,
  type Variant,
  type Work,
} from "../model/work";
import { commit, edit, variant, variantId, variants, work } from "./store";
import { runTask } from "./tasks";

export const BATCH = 8;
const SEED = 1;
const MOST_TRIES = 32;

/** Gives the chosen variant some colors. The original cannot change, so there it starts a new one. */
export function recolor(colors: ColorMap): void {
  const id = variant.value?.id;
  edit((now) => {
    const own = now.variants.find((own) => own.id === id);
    const changes = Object.entries(colors).filter(
      ([from, to]) => (own?.colors[from] ?? from) !== to,
    );
    if (changes.length === 0) return now;
    if (!own) return addVariants(now, [{ colors }]);
    return changeVariant(now, own.id, { colors: { ...own.colors, ...colors } });
  });
}

export async function withGenerated(now: Work): Promise<Work> {
  const free = now.ramps.filter((ramp) => !ramp.isLocked);
  if (free.length === 0) throw new Error("every ramp is locked; unlock one to generate variants");
  checkRoom(now, BATCH);
  // A project that was opened does not say which palettes it was given.
  // A project that was opened does not say which palettes it was given.
  const had = new Set(now.variants.map((own) => cellsOf(free, own).join()));
  const isNew = (colors: ColorMap) =>
    !had.has(cellsOf(free, { colors, overridesLocks: false }).join());
  const added: ColorMap[] = [];
  let generated = now.generated;
  for (let tries = 0; added.length < BATCH && tries < MOST_TRIES; tries++) {
    generated = (generated % MOST_VARIANTS) + BATCH;
    const batch = await engine.generate(coverageOf(now, free), generated, BATCH, SEED);
    added.push(...batch.filter(isNew));
  }
  const fresh = added.slice(0, BATCH).map((colors) => ({ colors }));
  return addVariants({ ...now, generated }, fresh);
}

export function generateVariants(): void {
  void runTask("Generating", async () => {
    if (work.value) commit(await withGenerated(work.value));
  });
}

export function presetOf(name: string, ramps: readonly Ramp[], base?: Variant): NewVariant & Shown {
  const free = ramps.filter((ramp) => !ramp.isLocked);
  const colors = paired(sourcesOf(free), applyPreset(name, cellsOf(free, base)));
  return {
    name: base ? `${base.name}_${name}` : name,
    colors: { ...base?.colors, ...colors },
    overridesLocks: base?.overridesLocks ?? false,
    isDealt: false,
  };
}

export async function fitted(now: Work, master: MasterPalette, base?: Variant): Promise<Shown> {
  await syncArt(now.sprites);
  const sources = sourcesOf(now.ramps);
  const cells = await engine.fit(sources, cellsOf(now.ramps, base), master.colors);
  return { colors: paired(sources, cells), overridesLocks: true };
}

export function fitVariants(chosen: readonly Variant[]): void {
  void runTask("Fitting", async (report) => {
    let now = work.value;
    const master = now?.master;
    if (!now || !master) return;
    for (const [place, own] of chosen.entries()) {
      report(`Fitting to ${master.name}`, place / chosen.length);
      now = changeVariant(now, own.id, await fitted(now, master, own));
    }
    commit(now);
  });
}

export function duplicateVariant(): void {
  const own = variant.value;
  const place = own ? variants.value.indexOf(own) + 1 : 0;
  edit((now) => addVariants(now, [own ?? { colors: {} }], place));
}

export function deleteVariant(): void {
  const [own, all] = [variant.value, variants.value];
  if (!own) return;
  const neighbor = all[all.indexOf(own) + 1] ?? all[all.indexOf(own) - 1];
  edit((now) => ({ ...now, variants: now.variants.filter((other) => other.id !== own.id) }));
  variantId.value = neighbor?.id;
}
