// The slow work: all that reads pixels or writes files.

import { expose, transfer } from "comlink";
import * as wasm from "../../wasm/palswap_wasm";
import { withFigures } from "../draw/figures";
import type { Picture } from "../draw/picture";
import { fileName } from "../model/names";
import type { Draft, Hex, Ramp, SpriteFile } from "../model/work";
import { unzip, zip } from "./archive";
import { generate } from "./colors";

export interface Guess {
  ramps: Ramp[];
  isSmooth: boolean;
  colors: Hex[];
}

export type Role =
  | { kind: "art" | "swatches" }
  | { kind: "texture"; palettes: [Hex, Hex][][] }
  | { kind: "copy"; pairs: [Hex, Hex][]; wrongPixels: number; mismatch: string | null };

export type Bundle = "variants" | "texture" | "project";

/** Progress is told at most this often, in milliseconds. */
const PROGRESS_GAP = 50;

const json = JSON.stringify;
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

  addArt: (path: string, bytes: Uint8Array): string[] => art.add(path, bytes),
  guess: (): Guess => JSON.parse(art.guess()),
  edges: (sources: readonly Hex[]): string => art.edges(json(sources)),
  roleOf: (bytes: Uint8Array): Role => JSON.parse(art.roleOf(bytes)),
  learn: (bytes: Uint8Array): Role => JSON.parse(art.learn(bytes)),
  palette: (path: string, bytes: Uint8Array): Hex[] => JSON.parse(wasm.decodePalette(path, bytes)),
  unzip,
  generate,

  fit(sources: readonly Hex[], cells: readonly Hex[], master: readonly Hex[]): Hex[] {
    return JSON.parse(art.fit(json(sources), json(cells), json(master)));
  },

  deal(draft: Draft, most: number, seed: number): [lookCount: number, looks: Hex[][]] {
    return JSON.parse(wasm.deal(json(draft), most, seed));
  },

  picture(bytes: Uint8Array): Picture {
    const decoded = wasm.Picture.decode(bytes);
    const { width, height, milliseconds, colors } = decoded;
    const pixels = { width, height, milliseconds, colors, places: decoded.intoPlaces() };
    return transfer(withFigures(pixels), [pixels.places.buffer]);
  },

  openProject(text: string, files: readonly SpriteFile[]): { draft: Draft; isOwn: boolean } {
    const folder = new wasm.Folder();
    try {
      for (const { path, bytes } of files) folder.add(path, bytes);
      return JSON.parse(folder.open(text));
    } finally {
      folder.free();
    }
  },

  /** One file by itself, or a zip of several that is called `zipName`. */
  bundle(
    kind: Bundle,
    draft: Draft,
    format: string,
    zipName: string,
    onProgress: (steps: number) => void,
  ): { file: File; warnings: [path: string, message: string][] } {
    const [files, warnings] = [[] as SpriteFile[], [] as [string, string][]];
    let [steps, toldAt] = [0, performance.now()];
    const sink: wasm.Sink = {
      put: (path, bytes) => files.push({ path, bytes }),
      warn: (path, message) => warnings.push([path, message]),
      step() {
        steps++;
        if (performance.now() - toldAt < PROGRESS_GAP) return;
        toldAt = performance.now();
        onProgress(steps);
      },
    };
    if (kind === "texture") art.texture(json(draft), sink);
    else art[kind](json(draft), format, sink);

    const only = files.length === 1 ? files[0] : undefined;
    const file = only
      ? new File([only.bytes as BlobPart], fileName(only.path))
      : new File([zip(files)], zipName);
    return { file, warnings };
  },
};

export type Engine = typeof engine;
expose(engine);
