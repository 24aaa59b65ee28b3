// Mends the ramps by what is clicked or brushed on the art. The variants follow.

import { signal } from "@preact/signals";
import type { Taken, Target } from "../../wasm/palswap_wasm";
import type { Point } from "../draw/camera";
import { frameAt } from "../draw/picture";
import { changeRamp, newRamps, rampNamer } from "../model/ramps";
import { type Color, drawnOf, type Ramp, type Sprite } from "../model/work";
import { sourceAt } from "./painting";
import { regrouped } from "./sprites";
import { commit, pickedShade, ramp, ramps, shade, sprite, sprites, work } from "./store";
import { runTask } from "./tasks";
import { restyled } from "./variants";

export type Tool = "pick" | "add" | "remove";

/** The pixel that was picked last. */
export const pickedPixel = signal<(Point & { of: Sprite }) | undefined>(undefined);

/** It acts on the ramp that is chosen now, and chooses the one that it sets apart. */
function regroup(kind: Target["kind"], taken: Taken): void {
  const [name, chosen] = [ramp.value?.name, shade.value];
  void runTask("Regrouping", async () => {
    const now = work.value;
    const place = now?.ramps.findIndex((own) => own.name === name) ?? -1;
    const own = now?.ramps[place];
    if (!now || !own) return;
    let [next] = await regrouped(now, taken, { kind, ramp: place });
    if (next.sprites === now.sprites && JSON.stringify(next.ramps) === JSON.stringify(now.ramps))
      return;
    const [part] = newRamps(now, next);
    if (part && kind === "apart") next = changeRamp(next, part.name, { isLocked: own.isLocked });
    const kept = next.ramps.find((it) => it.name === name);
    commit(next);
    pickShadeOf((kind === "apart" ? part : kept) ?? part, chosen && drawnOf(own, chosen));
  });
}

export function pickShadeOf(own: Ramp | undefined, drawn?: Color): void {
  pickedShade.value =
    own?.colors.find((it) => drawnOf(own, it) === drawn) ?? own?.colors[own.colors.length >> 1];
}

function placed(own: Sprite, { x, y }: Point) {
  const corrected = sprites.value.map((it) => it.corrected ?? []);
  const on = { sprite: sprites.value.indexOf(own), area: frameAt(own.picture, x, y), corrected };
  return { at: y * own.picture.width + x, on };
}

/** A click takes a shade everywhere. Of one that two ramps share, it takes only the patch that it is on. */
export function clickWith(tool: Exclude<Tool, "pick">, at: Point): void {
  const [source, chosen, own] = [sourceAt(at.x, at.y), ramp.value, sprite.value];
  const home = ramps.value.find((it) => source && it.colors.includes(source));
  if (!source || !home || !chosen || !own || (home === chosen) === (tool === "add")) return;
  const hasIt = (it: Ramp) =>
    it !== home && it.colors.some((color) => drawnOf(it, color) === drawnOf(home, source));
  const isShared = tool === "add" ? hasIt(chosen) : ramps.value.some(hasIt);
  const taken: Taken = isShared
    ? { kind: "patch", ...placed(own, at) }
    : { kind: "colors", colors: [source] };
  regroup(tool === "add" ? "into" : "outOf", taken);
}

export function brushWith(tool: Exclude<Tool, "pick">, points: readonly Point[]): void {
  const [own, shown] = [sprite.value, points.filter(({ x, y }) => sourceAt(x, y))];
  if (!own || !shown[0]) return;
  const pixels = shown.map(({ x, y }) => y * own.picture.width + x);
  regroup(tool === "add" ? "into" : "outOf", {
    kind: "stroke",
    pixels,
    on: placed(own, shown[0]).on,
  });
}

/** Parts the thing that was clicked from all else that has its colors. */
export function setPickedApart(): void {
  const at = pickedPixel.value;
  if (at && at.of === sprite.value) regroup("apart", { kind: "patch", ...placed(at.of, at) });
}

export function split(colors: readonly Color[]): void {
  regroup("apart", { kind: "colors", colors: [...colors] });
}

export function merge(other: Ramp): void {
  regroup("into", { kind: "colors", colors: [...other.colors] });
}

/** Its name makes a ramp skin, which is never dyed. */
export function markSkin({ name }: Ramp): void {
  pickedShade.value = shade.value;
  void runTask("Restoring the skin", async () => {
    const now = work.value;
    const own = now?.ramps.find((it) => it.name === name);
    if (!now || !own) return;
    const free = rampNamer(now.ramps.filter((it) => it !== own))("skin");
    commit(changeRamp(await restyled(now, [own]), name, { name: free }));
  });
}
