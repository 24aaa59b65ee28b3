// From the work to the colors on screen, through the library's swap.

import { computed, effect, signal, untracked } from "@preact/signals";
import { Painter } from "../../wasm/palswap_wasm";
import { contains, type Picture, type Sample, sample } from "../draw/picture";
import { engine, hold } from "../engine/client";
import { type Hex, sourcesOf } from "../model/work";
import { pickedFigure, pickedShade, ramps, sprite, sprites, work } from "./store";
import { runTask } from "./tasks";

const NO_EDGES = "[]";
/** The most pixels along a thumbnail's side. */
const THUMBNAIL_SIDE = 192;

const sources = computed(() => JSON.stringify(sourcesOf(ramps.value)));
const isSmooth = computed(() => work.value?.isSmooth ?? false);
const edges = signal(NO_EDGES);

effect(() => {
  const [art, colors] = [sprites.value, JSON.parse(sources.value)];
  const find = async () => {
    await hold(art);
    edges.value = await engine.edges(colors);
  };
  if (isSmooth.value) untracked(() => void runTask("Following the smooth edges", find));
});

const painter = computed(() =>
  sources.value !== "[]"
    ? new Painter(sources.value, isSmooth.value ? edges.value : NO_EDGES)
    : undefined,
);

/** The RGBA bytes that a picture's colors become, given a new color for each source color. */
export function paint(picture: Picture, cells: readonly Hex[]): Uint8Array {
  return painter.value?.paint(JSON.stringify(cells), picture.colors) ?? picture.colors;
}

/** For each color of the sprite in view, the source color that it is or mostly follows. */
export const followed = computed<readonly (Hex | null)[]>(() =>
  sprite.value && painter.value
    ? JSON.parse(painter.value.sourcesOf(sprite.value.picture.colors))
    : [],
);

export function thumbnailOf(picture: Picture, figure = picture.figures[0]): Sample {
  const step = Math.max(1, Math.max(figure.width, figure.height) / THUMBNAIL_SIDE);
  return sample(picture, figure.frame, figure, step);
}

export const thumbnail = computed(() => {
  const picture = sprite.value?.picture;
  const figure = picture?.figures.find((own) => own === pickedFigure.value);
  return picture && thumbnailOf(picture, figure);
});

export function sourceAt(frame: number, x: number, y: number): Hex | undefined {
  const picture = sprite.value?.picture;
  if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return undefined;
  const place = picture.places[(frame * picture.height + y) * picture.width + x];
  return followed.value[place ?? 0] ?? undefined;
}

/** Picks the ramp of a pixel. If the thumbnails lack its color, they turn to its figure. */
export function pickPixel(frame: number, x: number, y: number): void {
  const source = sourceAt(frame, x, y);
  pickedShade.value = source;
  if (source && !thumbnail.value?.places.some((place) => followed.value[place] === source)) {
    const figure = sprite.value?.picture.figures.find((own) => contains(own, x, y));
    if (figure) pickedFigure.value = figure;
  }
}
