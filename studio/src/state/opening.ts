// Works out what each incoming file is for. A whole drop is one step to undo.

import { signal } from "@preact/signals";
import { isArtName, isPaletteFile, isPaletteName, type Role } from "../../wasm/palswap_wasm";
import { MOST_BYTES } from "../engine/archive";
import { engine, syncArt } from "../engine/client";
import { count, fileName, withoutExtension } from "../model/names";
import { addVariants, checkRoom, type NewVariant } from "../model/variants";
import type { ColorMap, SpriteFile, Work } from "../model/work";
import type { Incoming } from "./incoming";
import { complain, tell } from "./notices";
import { isProjectFile, openProject } from "./projects";
import { earlierOf, isUnrelated, withArt } from "./sprites";
import { commit, pickedShade, spritePath, variant, work } from "./store";
import { fail, type Report, runTask } from "./tasks";
import { fitted, withGenerated } from "./variants";

/**
 * What the files were asked for as. With none, each one's content tells. Art replaces the sprite
 * of its name, unless it is to go `beside` that.
 */
export type Purpose = "new" | "art" | "beside" | "copy" | "palette" | undefined;

/** Dropped art that has little in common with the work, and waits to be told what it is for. */
export const unrelatedArt = signal<readonly Incoming[]>([]);

/** How palswap names a palette texture, and Lospec a picture of swatches. */
const PALETTE_PICTURE = /(_palettes|-\d+x)\.png$/i;
const HIDDEN = /(^|\/)(\.[^./]|__MACOSX\/)/;

export function open(incoming: Promise<Incoming[]> | readonly Incoming[], purpose?: Purpose): void {
  const openAll = (all: readonly Incoming[]) =>
    runTask("Opening", async (report) => {
      const files = await read(all, report);
      const [project] = files
        .filter((file) => isProjectFile(file.path))
        .sort((a, b) => a.path.length - b.path.length);
      if (project) await openAsProject(project, files, report);
      else await openAsFiles(files, purpose, report);
    });
  Promise.resolve(incoming).then((all) => (all.length > 0 ? openAll(all) : undefined), complain);
}

type Read = SpriteFile & Pick<Incoming, "isFromFolder">;

async function read(incoming: readonly Incoming[], report: Report): Promise<Read[]> {
  const isWanted = ({ path, isFromFolder }: Omit<Read, "bytes">) =>
    !isFromFolder ||
    (!HIDDEN.test(path) && (isArtName(path) || isPaletteName(path) || isProjectFile(path)));
  const files: Read[][] = [];
  let isReported = false;
  for (const { path, blob, isFromFolder } of incoming.filter(isWanted)) {
    try {
      if (blob.size > MOST_BYTES) throw new Error("it is over 1 GiB, which is the limit");
      const bytes = new Uint8Array(await blob.arrayBuffer());
      const inZip = /\.zip$/i.test(path) ? await engine.unzip(bytes) : undefined;
      const own = inZip?.map((file) => ({ ...file, isFromFolder: true }));
      files.push(own?.filter(isWanted) ?? [{ path, bytes, isFromFolder }]);
    } catch (error) {
      isReported = true;
      fail(error, path);
    }
    report("Reading", files.length / incoming.length);
  }
  const all = files.flat();
  if (all.length === 0 && !isReported) {
    complain("there is no art, palette or project in it", incoming[0]?.path.split("/")[0]);
  }
  // A folder comes in no order.
  return all.sort((a, b) => (a.isFromFolder && b.isFromFolder ? a.path.localeCompare(b.path) : 0));
}

async function openAsProject(project: Read, files: Read[], report: Report): Promise<void> {
  try {
    const opened = await openProject(project, files, report);
    const isBare = opened.variants.length === 0 && opened.ramps.some((ramp) => !ramp.isLocked);
    const hadWork = work.value !== undefined;
    commit(isBare ? await withGenerated(opened) : opened, { variantId: undefined });
    pickedShade.value = undefined;
    if (hadWork) tell("opened in place of your earlier work, which Undo brings back", project.path);
  } catch (error) {
    fail(error, project.path);
  }
}

async function openAsFiles(files: Read[], purpose: Purpose, report: Report): Promise<void> {
  const before = purpose === "new" ? undefined : work.value;
  const isList = (file: Read) => isPaletteFile(file.path, file.bytes.subarray(0, 128));
  const hasPictures = files.some((file) => file.isFromFolder && !isList(file));
  const art: Read[] = [];
  // Each with its role, or with the way to find that once the art is in.
  const others: [Read, Role | "roleOf" | "asCopy" | "asPalette"][] = [];
  const each = async (file: Read, action: () => Promise<void>) => {
    report(`Opening ${file.path}`);
    await action().catch((error) => fail(error, file.path));
  };

  for (const file of files) {
    await each(file, async () => {
      if (isList(file) && file.isFromFolder && hasPictures) return;
      if (isList(file) || purpose === "palette") others.push([file, "asPalette"]);
      else if (purpose === "art" || purpose === "beside") art.push(file);
      else if (purpose === "copy") others.push([file, "asCopy"]);
      else if (PALETTE_PICTURE.test(file.path)) others.push([file, "roleOf"]);
      else if (!before) art.push(file);
      else {
        await syncArt(before.sprites);
        const role = await engine.roleOf(file);
        const isExactCopy = role.kind === "copy" && role.wrongPixels === 0;
        const isNewVersion = earlierOf(before.sprites, file.path) && !isExactCopy;
        if (role.kind === "art" || isNewVersion) art.push(file);
        else others.push([file, role]);
      }
    });
  }

  let now = await withArt(before, art, report, purpose === "beside" ? [] : undefined);
  if (!purpose && before && now && others.length === 0 && isUnrelated(before, now)) {
    const opened = art.filter(({ bytes }) => now?.sprites.some((own) => own.bytes === bytes));
    unrelatedArt.value = opened.map((file) => ({
      ...file,
      blob: new Blob([file.bytes as BlobPart]),
    }));
    return;
  }
  for (const [file, known] of others) {
    await each(file, async () => {
      await syncArt(now?.sprites ?? []);
      const role = typeof known === "string" ? await engine[known](file) : known;
      if (role.kind === "swatches" && purpose === "palette") role.named = [];
      now =
        role.kind === "art"
          ? await withArt(now, [file], report)
          : await withVariantsOf(now, file, role);
    });
  }
  if (!now) return;

  if (before) commit(now);
  else commit(now.variants.length ? now : await withGenerated(now), { variantId: undefined });
  if (before && now.sprites !== before.sprites) {
    spritePath.value = now.sprites.at(-1)?.path;
    const isAdded = now.sprites.length > before.sprites.length;
    const shared = `your ${count(now.sprites.length, "sprite")} now share their variants`;
    tell(isAdded ? shared : "replaced the art of that name, and kept the variants");
  }
}

/** The work with the variants that a palette, a palette texture or a recolored copy gives. */
async function withVariantsOf(
  now: Work | undefined,
  file: SpriteFile,
  role: Exclude<Role, { kind: "art" }>,
): Promise<Work> {
  const name = withoutExtension(fileName(file.path));
  const exact = (name: string, colors: ColorMap) => ({ name, colors, overridesLocks: true });
  if (!now) throw new Error("this is a palette; open some art first, and then drop it again");

  if (role.kind === "swaps") {
    tell(`added its ${count(role.named.length, "palette")} as variants`, file.path);
    const added = role.named.map((palette) => exact(...palette));
    return addVariants(now, added);
  }
  if (role.kind === "copy") {
    const wrong = `no palette gives ${count(role.wrongPixels, "pixel")} of this copy, so each color took its commonest replacement`;
    if (role.mismatch) complain(`${wrong}: ${role.mismatch}`, file.path);
    else tell("learned a variant from this recolored copy", file.path);
    const own = name.startsWith(now.name)
      ? name.slice(now.name.length).replace(/^[-_ ]+/, "")
      : name;
    return addVariants(now, [exact(own, role.colors)]);
  }
  const [master, base, added] = [{ name, colors: role.colors }, variant.value, [] as NewVariant[]];
  const named = role.named.map(([own, colors]) => ({ name: own || name, colors }));
  checkRoom(now, named.length);
  for (const palette of named.length > 0 ? named : [master]) {
    const own = base ? `${base.name}_${palette.name}` : palette.name;
    added.push({ ...(await fitted(now, palette, base)), name: own, isDealt: false });
  }
  const what =
    named.length > 0
      ? `each of its ${count(named.length, "palette")}`
      : `these ${count(master.colors.length, "color")}`;
  tell(`added a variant in ${what}`, file.path);
  return addVariants({ ...now, master }, added);
}
