// From the work to the colors on screen, through the library's swap.

import { computed, effect, signal, untracked } from "@preact/signals";
import { type EdgeList, Painter } from "../../wasm/palswap_wasm";
import { type Area, contains, type Picture, type Sample, sample } from "../draw/picture";
import { engine, syncArt } from "../engine/client";
import { type Color, sourcesOf } from "../model/work";
import { frame } from "./playing";
import { pickedFigure, pickedShade, ramps, sprite, sprites, work } from "./store";
import { runAside } from "./tasks";

/** The most pixels along a thumbnail's side. */
const THUMBNAIL_SIDE = 192;

/** As text, so that what depends on them is redone only when they differ. */
const sourceText = computed(() => sourcesOf(ramps.value).join());
const sources = computed(() => (sourceText.value ? sourceText.value.split(",") : []));
const isSmooth = computed(() => work.value?.isSmooth ?? false);
const edges = signal<EdgeList>([]);

effect(() => {
  const [art, colors] = [sprites.value, sources.value];
  const find = async () => {
    await syncArt(art);
    edges.value = await engine.edges(colors);
  };
  if (isSmooth.value) untracked(() => void runAside("Following the smooth edges", find));
});

const painter = computed(() =>
  sources.value.length > 0
    ? new Painter(sources.value, isSmooth.value ? edges.value : [])
    : undefined,
);

/** The RGBA bytes that a picture's colors become, given a new color for each source color. */
export function paint(picture: Picture, cells: readonly Color[]): Uint8Array {
  return painter.value?.paint(cells, picture.colors) ?? picture.colors;
}

/** For each color of the sprite in view, the source color that it is or mostly follows. */
export const followed = computed<readonly Color[]>(() =>
  sprite.value && painter.value ? painter.value.sourcesOf(sprite.value.picture.colors) : [],
);

const samples = new WeakMap<Area, Sample>();

export function thumbnailOf(picture: Picture, figure = picture.figures[0]): Sample {
  const step = Math.max(1, Math.max(figure.width, figure.height) / THUMBNAIL_SIDE);
  const own = samples.get(figure) ?? sample(picture, figure, step);
  samples.set(figure, own);
  return own;
}

export const thumbnail = computed(() => {
  const picture = sprite.value?.picture;
  if (!picture) return undefined;
  const picked = picture.figures.find((own) => own === pickedFigure.value);
  return thumbnailOf(picture, picture.frames.length > 1 ? frame.value?.figure : picked);
});

export function sourceAt(x: number, y: number): Color | undefined {
  const picture = sprite.value?.picture;
  const index = picture && x >= 0 && x < picture.width ? picture.indices[y * picture.width + x] : 0;
  return index ? followed.value[index] : undefined;
}

/** Picks the ramp of a pixel. If the thumbnails lack its color, they turn to its figure. */
export function pickPixel(x: number, y: number): void {
  const source = sourceAt(x, y);
  pickedShade.value = source;
  if (source && !thumbnail.value?.indices.some((place) => followed.value[place] === source)) {
    const figure = sprite.value?.picture.figures.find((own) => contains(own, x, y));
    if (figure) pickedFigure.value = figure;
  }
}
