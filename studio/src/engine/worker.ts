// The slow work: all that reads pixels or writes files.

import { expose, transfer } from "comlink";
import * as wasm from "../../wasm/palswap_wasm";
import { withFigures } from "../draw/figures";
import type { Picture } from "../draw/picture";
import { fileName } from "../model/names";
import type { SpriteFile } from "../model/work";
import { unzip, zip } from "./archive";

export type Bundle = "variants" | "texture" | "project";

/** Progress is told at most this often, in milliseconds. */
const PROGRESS_GAP = 50;

let art: wasm.Art;

const engine = {
  start(module: Uint8Array<ArrayBuffer>): void {
    wasm.initSync({ module });
    art = new wasm.Art();
  },

  clearArt(): void {
    art.free();
    art = new wasm.Art();
  },

  addArt: (file: SpriteFile) => art.add(file),
  guess: () => art.guess(),
  edges: (sources: wasm.ColorList) => art.edges(sources),
  fit: (...colors: Parameters<wasm.Art["fit"]>) => art.fit(...colors),
  regroup: (...change: Parameters<wasm.Art["regroup"]>) => art.regroup(...change),
  roleOf: (file: SpriteFile) => art.roleOf(file.bytes),
  asCopy: (file: SpriteFile) => art.asCopy(file.bytes),
  asPalette: (file: SpriteFile) => art.asPalette(file.path, file.bytes),
  generate: wasm.generate,
  deal: wasm.deal,
  withNewShades: wasm.withNewShades,
  openProject: wasm.openProject,
  unzip,

  picture(file: SpriteFile): Picture {
    const decoded = wasm.Picture.decode(file);
    const [{ width, height, colors }, film] = [decoded, decoded.film()];
    const pixels = { width, height, colors, indices: decoded.intoIndices() };
    return transfer(withFigures(pixels, film), [pixels.indices.buffer]);
  },

  /** One file by itself, or a zip of several and the `others` that is called `zipName`. */
  bundle(
    kind: Bundle,
    order: wasm.Order,
    others: readonly SpriteFile[],
    zipName: string,
    onProgress: (share: number) => void,
  ): { file: File; warnings: [path: string, message: string][] } {
    const [files, warnings] = [[...others], [] as [string, string][]];
    let toldAt = performance.now();
    const sink: wasm.Sink = {
      put: (path, bytes) => files.push({ path, bytes }),
      warn: (path, message) => warnings.push([path, message]),
      progress(share) {
        if (performance.now() - toldAt < PROGRESS_GAP) return;
        toldAt = performance.now();
        onProgress(share);
      },
    };
    art[kind](order, sink);

    const only = files.length === 1 ? files[0] : undefined;
    const file = only
      ? new File([only.bytes as BlobPart], fileName(only.path))
      : new File([zip(files)], zipName);
    return { file, warnings };
  },
};

export type Engine = typeof engine;
expose(engine);
