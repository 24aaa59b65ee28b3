// Opens a project: a palswap.toml, with the files that came with it.

import { engine, syncArt } from "../engine/client";
import { fileName } from "../model/names";
import { rampNamer } from "../model/ramps";
import { REMARKS_FILE, remarkedGrid, withRemarks } from "../model/remarks";
import { addVariants } from "../model/variants";
import { cellsOf, newId, paired, type SpriteFile, sourcesOf, type Work } from "../model/work";
import { complain, tell } from "./notices";
import { decoded } from "./sprites";
import type { Report } from "./tasks";

export const PROJECT_FILE = "palswap.toml";

/** The add-on holds a project of its own, as an example. */
export function isProjectFile(path: string): boolean {
  return fileName(path) === PROJECT_FILE && !path.includes("addons/palswap/");
}

export function isLockFile(path: string): boolean {
  return fileName(path) === "palswap.lock";
}

export async function openProject(
  project: SpriteFile,
  all: readonly SpriteFile[],
  report: Report,
): Promise<Work> {
  const folder = project.path.slice(0, -PROJECT_FILE.length);
  const files = all
    .filter((file) => file.path.startsWith(folder))
    .map(({ path, bytes }) => ({ path: path.slice(folder.length), bytes }));
  const textOf = (file?: SpriteFile) => file && new TextDecoder().decode(file.bytes);
  const { draft, source, ...opened } = await engine.openProject({
    text: textOf(project) ?? "",
    files,
  });
  const remarks = textOf(files.find((file) => file.path === REMARKS_FILE));
  const remarked = <T>(read: (text: string) => T) => {
    try {
      return remarks ? read(remarks) : undefined;
    } catch {
      complain("it cannot be read, so the locks are as the project file has them", REMARKS_FILE);
      return undefined;
    }
  };

  const sprites = [];
  for (const file of opened.sprites) {
    report(`Opening ${file.path}`, sprites.length / opened.sprites.length);
    const grid = file.grid ?? remarked((text) => remarkedGrid(text, file.path));
    const named = (error: Error) => Promise.reject(new Error(`${file.path}: ${error.message}`));
    sprites.push(
      await decoded({ ...file, grid })
        .catch(() => decoded(file))
        .catch(named),
    );
  }

  const name = rampNamer([]);
  const ramps = draft.ramps.map((ramp) => ({ ...ramp, name: name(ramp.name) }));
  const variants = draft.variants.map(({ name, cells, isDealt }) => {
    const colors = paired(sourcesOf(ramps), cells);
    const overridesLocks =
      cellsOf(ramps, { colors, overridesLocks: false }).join() !== cells.join();
    return { name, colors, isDealt, overridesLocks };
  });
  await syncArt(sprites);
  const isSmooth =
    draft.isSmooth || (sprites.every((own) => !own.shown) && (await engine.guess()).isSmooth);
  if (isSmooth && !draft.isSmooth) {
    tell(
      "its art is anti-aliased, so the set now has `smooth`, and the edges follow their ramps",
      project.path,
    );
  }
  const isFitted = `${draft.original}` !== `${cellsOf(ramps)}`;
  const original = isFitted ? paired(sourcesOf(ramps), draft.original) : undefined;
  const bare = { id: newId(), name: draft.name, sprites, isSmooth, ramps, original, source };
  const now = addVariants({ ...bare, variants: [], generated: variants.length }, variants);
  return remarked((text) => withRemarks(now, text)) ?? now;
}
