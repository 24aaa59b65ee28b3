// Brings art into the work, changes what is shown of it, and takes it out.

import type { Taken, Target } from "../../wasm/palswap_wasm";
import { hexColorsOf } from "../draw/picture";
import { engine, sendSprite, syncArt } from "../engine/client";
import { count, fileName, namer, safePath, withoutExtension } from "../model/names";
import { groupingOf, keepColors, newRamps, withGrouping } from "../model/ramps";
import {
  type ColorMap,
  fileOf,
  newId,
  type Ramp,
  type Sprite,
  type SpriteFile,
  sourcesOf,
  type Work,
} from "../model/work";
import { complain } from "./notices";
import { commit, work } from "./store";
import { fail, type Report, runTask } from "./tasks";
import { restyled } from "./variants";

/** In a saved project, apart from all that is built. */
const ART_FOLDER = "art/";

export async function decoded(file: Omit<Sprite, "picture">): Promise<Sprite> {
  return { ...file, picture: await engine.picture(fileOf(file)) };
}

/** The sprite that a file is a new version of. */
export function earlierOf(sprites: readonly Sprite[], path: string): Sprite | undefined {
  const end = `/${safePath(path)}`.toLowerCase();
  const [only, other] = sprites.filter((own) => `/${own.path}`.toLowerCase().endsWith(end));
  return other ? undefined : only;
}

/**
 * The work with more art, or new work. A file takes the place of the `replaceable` sprite of its
 * name. One that cannot be read is reported and left out.
 */
export async function withArt(
  before: Work | undefined,
  files: readonly SpriteFile[],
  report: Report,
  replaceable: readonly Sprite[] = [],
): Promise<Work | undefined> {
  let [now, sprites] = [before, before?.sprites ?? []];
  let first: SpriteFile | undefined;
  const leftOut: SpriteFile[] = [];
  for (const [place, file] of files.entries()) {
    report(`Opening ${file.path}`, files.length > 1 ? place / files.length : undefined);
    const earlier = earlierOf(replaceable, file.path)?.path;
    try {
      const sprite = await decoded({
        ...fileOf(file),
        path: earlier ?? freePath(sprites, file.path),
      });
      const colors = hexColorsOf(sprite.picture);
      if (now?.ramps.some((ramp) => colors.some((color) => ramp.twins?.[color]))) {
        [now] = await regrouped({ ...now, sprites }, { kind: "twins", colors }, { kind: "apart" });
        sprites = now.sprites;
      }
      const others = sprites.filter((own) => own.path !== earlier);
      await syncArt(others);
      const warnings = await sendSprite(sprite);
      if (!warnings) {
        leftOut.push(file);
        continue;
      }
      for (const warning of warnings) complain(warning, file.path);
      sprites = [...others, sprite];
      first ??= file;
    } catch (error) {
      fail(error, file.path);
    }
  }
  if (leftOut[0]) {
    const what = `${count(leftOut.length, "file")} left out, such as ${leftOut[0].path}`;
    complain(
      `${what}: sprites that share variants have at most 1,024 colors together; open fewer at once`,
    );
  }
  if (!first) return before;
  const name = namer([])(withoutExtension(first.path).split("/")[0] ?? "");
  const blank = { id: newId(), name, isSmooth: false, ramps: [], variants: [], generated: 0 };
  return surveyed({ ...blank, ...now, sprites });
}

/** Whether some incoming sprites bring more new source colors than they share. */
export function isUnrelated(before: Work, now: Work): boolean {
  const added = now.sprites.filter((own) => !before.sprites.includes(own));
  const used = new Set(added.flatMap((own) => hexColorsOf(own.picture)));
  const known = new Set(sourcesOf(before.ramps));
  const brought = sourcesOf(now.ramps).filter((color) => used.has(color));
  return brought.filter((color) => known.has(color)).length * 2 < brought.length;
}

export function removeSprite(sprite: Sprite): void {
  void runTask("Removing", async () => {
    const now = work.value;
    const sprites = now?.sprites.filter((own) => own !== sprite) ?? [];
    if (now && sprites.length > 0) commit(await surveyed({ ...now, sprites }));
  });
}

/** The work with some pixels in other ramps, and the colors that a copy gives them. */
export async function regrouped(
  now: Work,
  taken: Taken,
  target: Target,
): Promise<[Work, ColorMap]> {
  if (now.isSmooth && taken.kind !== "colors") {
    throw new Error("in anti-aliased art, only whole colors can change their ramp");
  }
  await syncArt(now.sprites);
  const { grouping, shown, learned } = await engine.regroup(groupingOf(now), taken, target);
  let all = now.sprites;
  for (const [place, bytes] of shown) {
    const own = all[place];
    if (!own) continue;
    const isCorrected = "on" in taken && taken.on.sprite === place;
    const corrected = [...(own.corrected ?? []), ...(isCorrected ? [taken.on.area] : [])];
    all = all.with(place, await decoded({ ...own, shown: bytes, corrected }));
  }
  const next = withGrouping({ ...now, sprites: all }, grouping);
  return [target.kind === "outOf" ? await restyled(next, newRamps(now, next)) : next, learned];
}

/** With no text, the frames are found again. */
export function setFrameSize(sprite: Sprite, text: string): void {
  void runTask("Finding the frames", async () => {
    const [now, grid] = [work.value, text.trim() || undefined];
    const place = now?.sprites.findIndex((own) => own.path === sprite.path) ?? -1;
    const own = now?.sprites[place];
    if (now && own)
      commit({
        ...now,
        sprites: now.sprites.with(place, await decoded({ ...own, grid, corrected: [] })),
      });
  });
}

/** The work with the colors that its sprites have now. */
async function surveyed(now: Work): Promise<Work> {
  await syncArt(now.sprites);
  const { ramps, isSmooth, colors } = await engine.guess();
  const next = await withNewShades({ ...now, isSmooth }, ramps);
  return restyled(keepColors(next, colors), newRamps(now, next), true);
}

/** Lists the guessed colors that the work lacks, and has its variants swap those that join a ramp. */
async function withNewShades(now: Work, guessed: Ramp[]): Promise<Work> {
  return withGrouping(now, await engine.withNewShades(groupingOf(now), guessed));
}

/** Two sprites that differ only in their extensions would be baked to one file. */
function freePath(sprites: readonly Sprite[], wish: string): string {
  const path = ART_FOLDER + safePath(wish);
  const [stem, extension] = [withoutExtension(path), fileName(path).match(/\.[^.]*$/)?.[0] ?? ""];
  const taken = new Set(sprites.map((own) => withoutExtension(own.path).normalize().toLowerCase()));
  let free = stem;
  for (let number = 2; taken.has(free.normalize().toLowerCase()); number++)
    free = `${stem}_${number}`;
  return free + extension;
}
