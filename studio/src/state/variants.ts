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
  type Color,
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
export function recolor(colors: ColorMap, gesture?: symbol): void {
  const id = variant.value?.id;
  edit((now) => {
    const own = now.variants.find((own) => own.id === id);
    const changes = Object.entries(colors).filter(
      ([from, to]) => (own?.colors[from] ?? from) !== to,
    );
    if (changes.length === 0) return now;
    if (!own) return addVariants(now, [{ colors }]);
    return changeVariant(now, own.id, { colors: { ...own.colors, ...colors }, isFitted: false });
  }, gesture);
}

export async function withGenerated(now: Work): Promise<Work> {
  const free = now.ramps.filter((ramp) => !ramp.isLocked);
  if (free.length === 0) throw new Error("every ramp is locked; unlock one to generate variants");
  checkRoom(now, BATCH);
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
    presets: [...(base?.presets ?? []), name],
    isDealt: false,
  };
}

export async function fitted(
  now: Work,
  master: MasterPalette,
  base?: Shown,
): Promise<Shown & Partial<Variant>> {
  await syncArt(now.sprites);
  const sources = sourcesOf(now.ramps);
  const cells = await engine.fit(sources, cellsOf(now.ramps, base), master.colors);
  return { colors: paired(sources, cells), overridesLocks: true, isFitted: true };
}

/** One variant leaves the crowds, whose other ramps are not of the palette. With none, all are fitted, crowds too. */
export function fitVariants(only?: Variant): void {
  void runTask("Fitting", async (report) => {
    let now = work.value;
    const master = now?.master;
    if (!now || !master) return;
    const chosen = now.variants.filter((own) => !only || own.id === only.id);
    for (const [place, own] of chosen.entries()) {
      report(`Fitting to ${master.name}`, place / chosen.length);
      const isDealt = own.isDealt && (!only || !!now.original);
      now = changeVariant(now, own.id, {
        ...(await fitted(now, master, own)),
        isDealt,
        isAutoNamed: false,
      });
    }
    commit(only ? now : { ...now, original: (await fitted(now, master)).colors });
  });
}

/**
 * The work with some ramps made anew in each variant, by its presets and its fit. They start as drawn,
 * or if they `vary` with generated colors. A painted copy stays as it is.
 */
export async function restyled(work: Work, ramps: readonly Ramp[], vary = false): Promise<Work> {
  const free = ramps.filter((ramp) => !ramp.isLocked);
  const mixed = work.variants.filter((own) => own.isDealt && vary && free.length > 0);
  const made = mixed[0]
    ? await engine.generate(
        free.map((ramp) => [ramp, 0]),
        mixed.length,
        mixed.length,
        SEED,
      )
    : [];
  const sources = sourcesOf(ramps);
  const refitted = async (colors: ColorMap) => {
    const all = work.master && (await fitted(work, work.master, { colors, overridesLocks: true }));
    return { ...colors, ...paired(sources, cellsOf(ramps, all)) };
  };
  let now = work;
  for (const own of work.variants.filter((it) => ramps[0] && (it.isFitted || !it.overridesLocks))) {
    const start = cellsOf(free, { colors: made[mixed.indexOf(own)] ?? {}, overridesLocks: false });
    const cells = (own.presets ?? []).reduce(
      (all: readonly Color[], name) => applyPreset(name, all),
      start,
    );
    const colors = {
      ...own.colors,
      ...paired(sources, sources),
      ...paired(sourcesOf(free), cells),
    };
    now = changeVariant(now, own.id, { colors: own.isFitted ? await refitted(colors) : colors });
  }
  return {
    ...now,
    original: now.original && ramps[0] ? await refitted(now.original) : now.original,
  };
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
