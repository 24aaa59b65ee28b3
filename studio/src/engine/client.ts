// The page's end of the worker.

import { type Remote, wrap } from "comlink";
import init from "../../wasm/palswap_wasm";
import packedModule from "../../wasm/palswap_wasm_bg.wasm?packed";
import { fileOf, type SpriteFile } from "../model/work";
import { unpack } from "./packed";
import type { Engine } from "./worker";
import EngineWorker from "./worker?worker&inline";

const module = unpack(packedModule);
let worker: Worker | undefined;
/** The files that the worker's art holds, in order. */
let held: SpriteFile[] = [];

export let engine: Remote<Engine>;

export async function startEngine(): Promise<void> {
  restartWorker();
  await init({ module_or_path: module });
}

/** Drops whatever the worker is doing. Calls that are under way never return. */
export function restartWorker(): void {
  worker?.terminate();
  worker = new EngineWorker();
  engine = wrap(worker);
  held = [];
  void engine.start(module);
}

/** Adds a file to the worker's art, and gives the warnings about it. With no room for its colors, it gives none. */
export async function sendSprite(file: SpriteFile): Promise<string[] | undefined> {
  const warnings = await engine.addArt(fileOf(file));
  if (warnings) held.push(file);
  return warnings;
}

/** Makes these files the worker's art. It reads only those that it lacks. */
export async function syncArt(files: readonly SpriteFile[]): Promise<void> {
  const isSame = (own: SpriteFile, place: number) =>
    (["path", "bytes", "shown", "description", "grid"] as const).every(
      (key) => own[key] === files[place]?.[key],
    );
  if (!held.every(isSame)) {
    held = [];
    await engine.clearArt();
  }
  for (const file of files.slice(held.length)) {
    if (!(await sendSprite(file)))
      throw new Error(`${file.path} has more colors than there is room for`);
  }
}
