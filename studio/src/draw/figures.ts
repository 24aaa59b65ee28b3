// A whole sheet is a blur in a thumbnail. This finds its sprites, by the clear gutters between them
// or, where they touch, by the grid that they stand on.

import { type Area, type Figure, hexColorsOf, type Picture, type Pixels, wholeOf } from "./picture";

type Axis = "x" | "y";

const MOST_FIGURES = 4096;
/** Art in which one figure takes up this much is a single sprite with some loose parts. */
const LONE_SHARE = 0.3;
/** A figure is no speck if it is this large beside the largest. */
const LEAST_SHARE = 0.4;
const LEAST_CELL = 8;
/** Across the lines of a grid, at most this part as many pixels touch as across other lines. */
const SEAM_SHARE = 0.4;
/** A flash or an empty frame has fewer colors than this part of the most. */
const RICH_SHARE = 0.6;

const size = (area: Area) => area.width * area.height;
const sum = (numbers: Uint32Array) => numbers.reduce((all, number) => all + number, 0);

export function withFigures(pixels: Pixels): Picture {
  const [best = { ...wholeOf(pixels), frame: 0 }, ...others] = findFigures(pixels);
  const [counts, coverage] = [countColors(pixels, best), {} as Record<string, number>];
  hexColorsOf(pixels).forEach((color, place) => {
    coverage[color] = (coverage[color] ?? 0) + (counts[place + 1] ?? 0);
  });
  return { ...pixels, figures: [best, ...others], coverage };
}

/** The figures of one frame, in reading order, but those with few colors last. */
function findFigures(pixels: Pixels): Figure[] {
  const frames = Array.from({ length: pixels.milliseconds.length || 1 }, (_, frame) => frame);
  const wholes = frames.map((frame) => ({ ...wholeOf(pixels), frame }));
  const [whole] = richFirst(pixels, wholes);
  if (!whole) return [];
  const [cellWidth, cellHeight] = [cellOf(pixels, whole, "x"), cellOf(pixels, whole, "y")];
  const parts = cut(pixels, whole, "y", cellHeight)
    .flatMap((band) => cut(pixels, band, "x", cellWidth))
    .slice(0, MOST_FIGURES)
    .flatMap((column) => cut(pixels, column, "y", cellHeight))
    .slice(0, MOST_FIGURES);
  if (parts.length === 0) return [];

  const x = Math.min(...parts.map((part) => part.x));
  const y = Math.min(...parts.map((part) => part.y));
  const width = Math.max(...parts.map((part) => part.x + part.width)) - x;
  const height = Math.max(...parts.map((part) => part.y + part.height)) - y;
  const largest = Math.max(...parts.map(size));
  const isLone = largest >= width * height * LONE_SHARE || largest < 36;
  if (isLone) return [{ ...whole, x, y, width, height }];
  return richFirst(
    pixels,
    parts.filter((part) => size(part) >= largest * LEAST_SHARE),
  );
}

/** How many pixels of a figure have each of the picture's colors. */
function countColors(pixels: Pixels, figure: Figure): Uint32Array {
  const counts = new Uint32Array(pixels.colors.length / 4);
  for (let y = 0; y < figure.height; y++) {
    for (const place of rowOf(pixels, figure, y)) counts[place] = (counts[place] ?? 0) + 1;
  }
  return counts;
}

function richFirst(pixels: Pixels, figures: Figure[]): Figure[] {
  if (figures.length === 1) return figures;
  const colors = figures.map((figure) => countColors(pixels, figure).filter(Boolean).length);
  const least = RICH_SHARE * colors.reduce((most, count) => Math.max(most, count));
  const are = (isRich: boolean) => figures.filter((_, at) => (colors[at] ?? 0) >= least === isRich);
  return [...are(true), ...are(false)];
}

function rowOf({ indices, width, height }: Pixels, figure: Figure, y: number): Uint32Array {
  const start = (figure.frame * height + figure.y + y) * width + figure.x;
  return indices.subarray(start, start + figure.width);
}

/** The side of the smallest cell of a grid that few pixels cross, or else the whole side. */
function cellOf(pixels: Pixels, whole: Figure, axis: Axis): number {
  const crossings = new Uint32Array(axis === "x" ? whole.width : whole.height);
  for (let y = 1; y < whole.height; y++) {
    const [above, row] = [rowOf(pixels, whole, y - 1), rowOf(pixels, whole, y)];
    for (let x = 1; x < whole.width; x++) {
      const line = axis === "x" ? x : y;
      const before = axis === "x" ? row[x - 1] : above[x];
      if (row[x] && before) crossings[line] = (crossings[line] ?? 0) + 1;
    }
  }
  const most = (SEAM_SHARE * sum(crossings)) / crossings.length;
  for (let cell = LEAST_CELL; cell * 2 <= crossings.length; cell++) {
    if (crossings.length % cell > 0) continue;
    const seams = crossings.filter((_, line) => line > 0 && line % cell === 0);
    if (sum(seams) / seams.length < most) return cell;
  }
  return crossings.length;
}

/** The parts of a figure that clear lines and the grid set apart along one axis. */
function cut(pixels: Pixels, figure: Figure, axis: Axis, cell: number): Figure[] {
  const length = axis === "x" ? "width" : "height";
  const isFilled = new Uint8Array(figure[length]);
  for (let y = 0; y < figure.height; y++) {
    const row = rowOf(pixels, figure, y);
    for (let x = 0; x < figure.width; x++) if (row[x]) isFilled[axis === "x" ? x : y] = 1;
  }
  const parts: Figure[] = [];
  for (let start = isFilled.indexOf(1); start >= 0; ) {
    let end = start + 1;
    while (isFilled[end] && (figure[axis] + end) % cell > 0) end++;
    parts.push({ ...figure, [axis]: figure[axis] + start, [length]: end - start });
    start = isFilled.indexOf(1, end);
  }
  return parts;
}
