// Works out what each incoming file is for. A whole drop is one step to undo.

import { signal } from "@preact/signals";
import { isArtName, isPaletteFile, isPaletteName } from "../../wasm/palswap_wasm";
import { MOST_BYTES } from "../engine/archive";
import { engine, syncArt } from "../engine/client";
import { count, fileName, withoutExtension } from "../model/names";
import type { SpriteFile } from "../model/work";
import type { Incoming } from "./incoming";
import { complain, tell } from "./notices";
import { isLockFile, isProjectFile, openProject } from "./projects";
import { withRole } from "./roles";
import { earlierOf, isUnrelated, withArt } from "./sprites";
import { commit, pickedShade, spritePath, work } from "./store";
import { fail, type Report, runTask } from "./tasks";
import { withGenerated } from "./variants";

/** What the files were asked for as. With none, each one's content tells. */
export type Purpose = "art" | "copy" | "palette" | "sample" | undefined;
/** Whether art starts new work, joins this, or takes the place of the sprites of its names. */
export type Answer = "new" | "beside" | "replace";

/** Files that wait to be told what their art is for: it has little in common with the work, or a name that is taken. */
export interface Question {
  readonly files: readonly Incoming[];
  readonly purpose: Purpose;
  readonly art: readonly string[];
  /** The open sprites that have its names. */
  readonly namesakes: readonly string[];
}

export const question = signal<Question | undefined>(undefined);

/** How palswap names a palette texture, and Lospec a picture of swatches. */
const PALETTE_PICTURE = /(_palettes|-\d+x)\.png$/i;
const HIDDEN = /(^|\/)(\.[^./]|__MACOSX\/)/;

export function open(
  incoming: Promise<Incoming[]> | readonly Incoming[],
  purpose?: Purpose,
  answer?: Answer,
): void {
  const openAll = (all: readonly Incoming[]) =>
    runTask("Opening", async (report) => {
      const files = await read(all, report);
      const [project] = files
        .filter((file) => isProjectFile(file.path))
        .sort((a, b) => a.path.length - b.path.length);
      if (project) await openAsProject(project, files, purpose === "sample", report);
      else await openAsFiles(withDescriptions(files), [purpose, answer], report);
    });
  Promise.resolve(incoming).then((all) => (all.length > 0 ? openAll(all) : undefined), complain);
}

type Read = SpriteFile & Pick<Incoming, "isFromFolder">;

async function read(incoming: readonly Incoming[], report: Report): Promise<Read[]> {
  const isWanted = ({ path, isFromFolder }: Omit<Read, "bytes">) =>
    !isFromFolder ||
    (!HIDDEN.test(path) &&
      (isArtName(path) || isPaletteName(path) || isProjectFile(path) || isLockFile(path)));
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

/** A sample's project only names its ramps, and is not kept. */
async function openAsProject(
  project: Read,
  files: Read[],
  isSample: boolean,
  report: Report,
): Promise<void> {
  try {
    const own = await openProject(project, files, report);
    const opened = isSample ? { ...own, source: undefined } : own;
    const isBare = opened.variants.length === 0 && opened.ramps.some((ramp) => !ramp.isLocked);
    commit(isBare ? await withGenerated(opened) : opened, { variantId: undefined });
    pickedShade.value = undefined;
  } catch (error) {
    fail(error, project.path);
  }
}

/** The JSON that gives a sheet's frames goes with the sheet. */
function withDescriptions(files: Read[]): Read[] {
  const describes = ({ path, bytes }: Read) =>
    /\.json$/i.test(path) && new TextDecoder().decode(bytes).includes('"frames"');
  const descriptions = new Map(
    files.filter(describes).map((own) => [withoutExtension(own.path), own]),
  );
  const others = files.filter(
    (own) => descriptions.get(withoutExtension(own.path)) !== own && !isLockFile(own.path),
  );
  const described = others.map((own) => ({
    ...own,
    description: descriptions.get(withoutExtension(own.path))?.bytes,
  }));
  if (others.length === 0 && files[0]) complain("drop it together with its art", files[0].path);
  return described;
}

async function openAsFiles(
  files: Read[],
  [purpose, answer]: [Purpose, Answer | undefined],
  report: Report,
): Promise<void> {
  const before = answer === "new" ? undefined : work.value;
  const isList = (file: Read) => isPaletteFile(file.path, file.bytes.subarray(0, 128));
  const hasPictures = files.some((file) => file.isFromFolder && !isList(file));
  const art: Read[] = [];
  // Each with the way to find its role once the art is in.
  const others: [Read, "roleOf" | "asCopy" | "asPalette"][] = [];
  const each = async (file: Read, action: () => Promise<void>) => {
    report(`Opening ${file.path}`);
    await action().catch((error) => fail(error, file.path));
  };

  for (const file of files) {
    await each(file, async () => {
      if (isList(file) && file.isFromFolder && hasPictures) return;
      if (isList(file) || purpose === "palette") others.push([file, "asPalette"]);
      else if (purpose === "art") art.push(file);
      else if (purpose === "copy") others.push([file, "asCopy"]);
      else if (PALETTE_PICTURE.test(file.path)) others.push([file, "roleOf"]);
      else if (!before) art.push(file);
      else {
        await syncArt(before.sprites);
        const role = await engine.roleOf(file);
        const isExactCopy = role.kind === "copy" && role.isPlain && !role.mismatch;
        const isNewVersion = earlierOf(before.sprites, file.path) && !isExactCopy;
        if (role.kind === "art" || isNewVersion) art.push(file);
        else others.push([file, "roleOf"]);
      }
    });
  }

  const namesakes = art.flatMap((file) => earlierOf(before?.sprites ?? [], file.path) ?? []);
  const ask = () => {
    const names = (all: readonly SpriteFile[]) => all.map((own) => fileName(own.path));
    question.value = {
      files: files.flatMap(asIncoming),
      purpose,
      art: names(art),
      namesakes: names(namesakes),
    };
  };
  if (!answer && namesakes.length > 0) return ask();
  let now = await withArt(before, art, report, answer === "replace" ? namesakes : []);
  if (!answer && !purpose && before && now && isUnrelated(before, now)) return ask();
  const hasNewArt = now?.sprites !== before?.sprites;

  for (const [file, way] of others) {
    await each(file, async () => {
      await syncArt(now?.sprites ?? []);
      const role = await engine[way](file);
      if (role.kind === "swatches" && purpose === "palette") role.named = [];
      now =
        role.kind === "art" ? await withArt(now, [file], report) : await withRole(now, file, role);
    });
  }
  if (!now) return;

  if (!before) {
    commit(now.variants.length ? now : await withGenerated(now), { variantId: undefined });
    pickedShade.value = undefined;
    return;
  }
  commit(now);
  if (hasNewArt) {
    spritePath.value = now.sprites.at(-1)?.path;
    const isAdded = now.sprites.length > before.sprites.length;
    const shared = `your ${count(now.sprites.length, "sprite")} now share their variants`;
    tell(isAdded ? shared : "replaced the art of that name, and kept the variants");
  }
}

function asIncoming({ path, bytes, description, isFromFolder }: Read): Incoming[] {
  const file = (path: string, own: Uint8Array) => ({
    path,
    blob: new Blob([own as BlobPart]),
    isFromFolder,
  });
  return [
    file(path, bytes),
    ...(description ? [file(`${withoutExtension(path)}.json`, description)] : []),
  ];
}
