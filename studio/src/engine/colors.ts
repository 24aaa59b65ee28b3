// The library's quick color rules, with types. They run on the page's own thread.

import * as wasm from "../../wasm/palswap_wasm";
import type { Hex, Ramp } from "../model/work";

const json = JSON.stringify;

export function grow(shades: readonly Hex[], shade: Hex, picked: Hex): Hex[] {
  return JSON.parse(wasm.grow(json(shades), shade, picked));
}

export function darkToLight(shades: readonly Hex[]): Hex[] {
  return JSON.parse(wasm.darkToLight(json(shades)));
}

export function colorWord(shades: readonly Hex[]): string {
  return wasm.colorWord(json(shades));
}

export function applyPreset(name: string, colors: readonly Hex[]): Hex[] {
  return JSON.parse(wasm.applyPreset(name, json(colors)));
}

export function generate(ramps: readonly Ramp[], count: number, seed: number): Hex[][] {
  return JSON.parse(wasm.generate(json(ramps), count, seed));
}
