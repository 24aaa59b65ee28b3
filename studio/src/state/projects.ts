// Opens a project: a palswap.toml, with the files that came with it.

import { engine, syncArt } from "../engine/client";
import { fileName, safePath } from "../model/names";
import { rampNamer } from "../model/ramps";
import { addVariants } from "../model/variants";
import { cellsOf, paired, type SpriteFile, sourcesOf, type Work } from "../model/work";
import { tell } from "./notices";
import { decoded, withNewShades } from "./sprites";
import type { Report } from "./tasks";

export const PROJECT_FILE = "palswap.toml";

/** The add-on holds a project of its own, as an example. */
export function isProjectFile(path: string): boolean {
  return fileName(path) === PROJECT_FILE && !path.includes("addons/palswap/");
}

export async function openProject(
  project: SpriteFile,
  all: readonly SpriteFile[],
  report: Report,
): Promise<Work> {
  const folder = project.path.slice(0, -PROJECT_FILE.length);
  const files = all
    .filter((file) => file.path.startsWith(folder))
    .map((file) => ({ ...file, path: file.path.slice(folder.length) }));
  const text = new TextDecoder().decode(project.bytes);
  const { draft, isOwn } = await engine.openProject(text, files);

  const sprites = [];
  for (const path of draft.sprites) {
    report(`Opening ${path}`, sprites.length / draft.sprites.length);
    const bytes = files.find((file) => file.path === path)?.bytes ?? new Uint8Array();
    const named = (error: Error) => Promise.reject(new Error(`${path}: ${error.message}`));
    sprites.push(await decoded({ path: safePath(path), bytes }).catch(named));
  }

  const name = rampNamer([]);
  const ramps = draft.ramps.map((ramp) => ({ ...ramp, name: name(ramp.name) }));
  const variants = draft.variants.map(({ name, cells, isDealt }) => {
    const colors = paired(sourcesOf(ramps), cells);
    const overridesLocks =
      cellsOf(ramps, { colors, overridesLocks: false }).join() !== cells.join();
    return { name, colors, isDealt, overridesLocks };
  });
  const opened = { ...draft, sprites, ramps, variants: [], generated: variants.length };

  await syncArt(sprites);
  const guess = await engine.guess();
  if (!isOwn && variants.length > 0) {
    const text = `opened the colors of the set "${draft.name}"; a download from here leaves out its recipes, looks and cycles, and any other set`;
    tell(text, project.path);
  }
  if (guess.isSmooth && !draft.isSmooth) {
    const text = "its art is anti-aliased, so here the edges follow their ramps, as with `smooth`";
    tell(text, project.path);
  }
  const isSmooth = draft.isSmooth || guess.isSmooth;
  return withNewShades(addVariants({ ...opened, isSmooth }, variants), guess.ramps);
}
