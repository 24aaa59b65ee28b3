// A whole sheet is a blur in a thumbnail. This finds its sprites by the clear gutters between them.

import { type Area, type Pixels, wholeOf } from "./picture";

const MOST_FIGURES = 4096;
/** Art in which one figure takes up this much is a single sprite with some loose parts. */
const LONE_SHARE = 0.3;
/** A figure is no speck if it is this large beside the largest. */
const LEAST_SHARE = 0.4;

const size = (area: Area) => area.width * area.height;

/** The figures of the first frame, in reading order. There is at least one. */
export function findFigures(pixels: Pixels): Area[] {
  const parts = cut(pixels, wholeOf(pixels), "y")
    .flatMap((band) => cut(pixels, band, "x"))
    .slice(0, MOST_FIGURES)
    .flatMap((column) => cut(pixels, column, "y"))
    .slice(0, MOST_FIGURES);
  if (parts.length === 0) return [wholeOf(pixels)];

  const x = Math.min(...parts.map((part) => part.x));
  const y = Math.min(...parts.map((part) => part.y));
  const width = Math.max(...parts.map((part) => part.x + part.width)) - x;
  const height = Math.max(...parts.map((part) => part.y + part.height)) - y;
  const largest = Math.max(...parts.map(size));
  const isLone = largest >= width * height * LONE_SHARE || largest < 36;
  if (isLone || pixels.milliseconds.length > 1) return [{ x, y, width, height }];
  return parts.filter((part) => size(part) >= largest * LEAST_SHARE);
}

/** The parts of an area that clear lines set apart along one axis. */
function cut({ places, width }: Pixels, area: Area, axis: "x" | "y"): Area[] {
  const isFilled = new Uint8Array(axis === "x" ? area.width : area.height);
  for (let y = 0; y < area.height; y++) {
    for (let x = 0; x < area.width; x++) {
      if (places[(area.y + y) * width + area.x + x]) isFilled[axis === "x" ? x : y] = 1;
    }
  }
  const parts: Area[] = [];
  for (let start = isFilled.indexOf(1); start >= 0; ) {
    const gap = isFilled.indexOf(0, start);
    const end = gap < 0 ? isFilled.length : gap;
    const length = axis === "x" ? "width" : "height";
    parts.push({ ...area, [axis]: area[axis] + start, [length]: end - start });
    start = isFilled.indexOf(1, end);
  }
  return parts;
}
