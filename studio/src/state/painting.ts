// From the work to the colors on screen, through the library's swap.

import { computed, effect, signal, untracked } from "@preact/signals";
import { type EdgeList, Painter } from "../../wasm/palswap_wasm";
import { contains, type Picture, type Sample, sample } from "../draw/picture";
import { engine, syncArt } from "../engine/client";
import { type Color, sourcesOf } from "../model/work";
import { pickedFigure, pickedShade, ramps, sprite, sprites, work } from "./store";
import { runTask } from "./tasks";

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
  if (isSmooth.value) untracked(() => void runTask("Following the smooth edges", find));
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

export function thumbnailOf(picture: Picture, figure = picture.figures[0]): Sample {
  const step = Math.max(1, Math.max(figure.width, figure.height) / THUMBNAIL_SIDE);
  return sample(picture, figure.frame, figure, step);
}

export const thumbnail = computed(() => {
  const picture = sprite.value?.picture;
  const figure = picture?.figures.find((own) => own === pickedFigure.value);
  return picture && thumbnailOf(picture, figure);
});

export function sourceAt(frame: number, x: number, y: number): Color | undefined {
  const picture = sprite.value?.picture;
  if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return undefined;
  const index = picture.indices[(frame * picture.height + y) * picture.width + x];
  return index ? followed.value[index] : undefined;
}

/** Picks the ramp of a pixel. If the thumbnails lack its color, they turn to its figure. */
export function pickPixel(frame: number, x: number, y: number): void {
  const source = sourceAt(frame, x, y);
  pickedShade.value = source;
  if (source && !thumbnail.value?.indices.some((place) => followed.value[place] === source)) {
    const figure = sprite.value?.picture.figures.find((own) => contains(own, x, y));
    if (figure) pickedFigure.value = figure;
  }
}
