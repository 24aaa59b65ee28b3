// The page's end of the worker.

import { type Remote, wrap } from "comlink";
import init from "../../wasm/palswap_wasm";
import packedModule from "../../wasm/palswap_wasm_bg.wasm?packed";
import type { SpriteFile } from "../model/work";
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

/** Adds a file to the worker's art, and gives the warnings about it. */
export async function sendSprite(file: SpriteFile): Promise<string[]> {
  const warnings = await engine.addArt(file.path, file.bytes);
  held.push(file);
  return warnings;
}

/** Makes these files the worker's art. It reads only those that it lacks. */
export async function syncArt(files: readonly SpriteFile[]): Promise<void> {
  if (held.some((file, place) => file.bytes !== files[place]?.bytes)) {
    held = [];
    await engine.clearArt();
  }
  for (const file of files.slice(held.length)) await sendSprite(file);
}
