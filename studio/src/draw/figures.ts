// A whole sheet is a blur in a thumbnail. This finds what to show of it: its frames, or where it has
// none, what clear gutters set apart.

import type { Film } from "../../wasm/palswap_wasm";
import { type Area, type Frame, hexColorsOf, type Picture, type Pixels, wholeOf } from "./picture";

type Axis = "x" | "y";

const MOST_FIGURES = 4096;
/** Art in which one figure takes up this much is a single sprite with some loose parts. */
const LONE_SHARE = 0.3;
/** A figure is no speck if it is this large beside the largest. */
const LEAST_SHARE = 0.4;
/** A flash or an empty frame has fewer colors than this part of the most. */
const RICH_SHARE = 0.6;

const size = (area: Area) => area.width * area.height;

export function withFigures(pixels: Pixels, film: Film): Picture {
  const frames = trimmed(pixels, film.frames);
  const found = frames.length > 1 ? frames.map((own) => own.figure) : looseFigures(pixels);
  const [best = wholeOf(pixels), ...others] = richFirst(pixels, found);
  const [counts, coverage] = [countColors(pixels, best), {} as Record<string, number>];
  hexColorsOf(pixels).forEach((color, place) => {
    coverage[color] = (coverage[color] ?? 0) + (counts[place + 1] ?? 0);
  });
  return { ...pixels, frames, animations: film.animations, figures: [best, ...others], coverage };
}

/** Frames of one size lose the same margins, so that the figure stands still. */
function trimmed(pixels: Pixels, frames: Film["frames"]): Frame[] {
  const [key, shown] = [(area: Area) => `${area.width} ${area.height}`, new Map<string, Area>()];
  for (const [area] of frames) {
    const parts = cut(pixels, area, "y").flatMap((band) => cut(pixels, band, "x"));
    const own = parts.map((part) => ({ ...part, x: part.x - area.x, y: part.y - area.y }));
    const known = shown.get(key(area));
    if (own.length > 0) shown.set(key(area), around(known ? [known, ...own] : own));
  }
  return frames.map(([area, milliseconds]) => {
    const inner = shown.get(key(area));
    const figure = inner ? { ...inner, x: area.x + inner.x, y: area.y + inner.y } : area;
    return { area, figure, milliseconds };
  });
}

/** In reading order. */
function looseFigures(pixels: Pixels): Area[] {
  const parts = cut(pixels, wholeOf(pixels), "y")
    .flatMap((band) => cut(pixels, band, "x"))
    .slice(0, MOST_FIGURES)
    .flatMap((column) => cut(pixels, column, "y"))
    .slice(0, MOST_FIGURES);
  if (parts.length === 0) return [];
  const [all, largest] = [around(parts), Math.max(...parts.map(size))];
  const isLone = largest >= size(all) * LONE_SHARE || largest < 36;
  return isLone ? [all] : parts.filter((part) => size(part) >= largest * LEAST_SHARE);
}

function around(parts: readonly Area[]): Area {
  return parts.reduce((all, part) => {
    const [x, y] = [Math.min(all.x, part.x), Math.min(all.y, part.y)];
    const width = Math.max(all.x + all.width, part.x + part.width) - x;
    return { x, y, width, height: Math.max(all.y + all.height, part.y + part.height) - y };
  });
}

/** How many pixels of a figure have each of the picture's colors. */
function countColors(pixels: Pixels, figure: Area): Uint32Array {
  const counts = new Uint32Array(pixels.colors.length / 4);
  for (let y = 0; y < figure.height; y++) {
    for (const place of rowOf(pixels, figure, y)) counts[place] = (counts[place] ?? 0) + 1;
  }
  return counts;
}

function richFirst(pixels: Pixels, figures: Area[]): Area[] {
  if (figures.length < 2) return figures;
  const colors = figures.map((figure) => countColors(pixels, figure).filter(Boolean).length);
  const least = RICH_SHARE * colors.reduce((most, count) => Math.max(most, count));
  const are = (isRich: boolean) => figures.filter((_, at) => (colors[at] ?? 0) >= least === isRich);
  return [...are(true), ...are(false)];
}

function rowOf({ indices, width }: Pixels, figure: Area, y: number): Uint32Array {
  const start = (figure.y + y) * width + figure.x;
  return indices.subarray(start, start + figure.width);
}

/** The parts of a figure that clear lines set apart along one axis. */
function cut(pixels: Pixels, figure: Area, axis: Axis): Area[] {
  const length = axis === "x" ? "width" : "height";
  const isFilled = new Uint8Array(figure[length]);
  for (let y = 0; y < figure.height; y++) {
    const row = rowOf(pixels, figure, y);
    for (let x = 0; x < figure.width; x++) if (row[x]) isFilled[axis === "x" ? x : y] = 1;
  }
  const parts: Area[] = [];
  for (let start = isFilled.indexOf(1); start >= 0; ) {
    let end = start + 1;
    while (isFilled[end]) end++;
    parts.push({ ...figure, [axis]: figure[axis] + start, [length]: end - start });
    start = isFilled.indexOf(1, end);
  }
  return parts;
}
