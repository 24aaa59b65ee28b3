// Draws art from a table of its colors, so the cost follows what is on screen and not the art's size.

import type * as wasm from "../../wasm/palswap_wasm";

/** The stored frames of an animation count as lying one below the other. */
export type Area = Readonly<wasm.Area>;

export interface Pixels extends Readonly<Pick<wasm.Picture, "width" | "height" | "colors">> {
  /** Each pixel's index into the colors, frame after frame. */
  readonly indices: Uint32Array;
}

export interface Frame {
  readonly area: Area;
  /** That, less the margins which every frame leaves empty. */
  readonly figure: Area;
  readonly milliseconds: number;
}

export interface Picture extends Pixels {
  readonly frames: readonly Frame[];
  readonly animations: Readonly<wasm.Film["animations"]>;
  /** The parts that can stand for it in a thumbnail, the best first. */
  readonly figures: readonly [Area, ...Area[]];
  /** How many pixels of the best figure have each color, by `#rrggbb`. */
  readonly coverage: Readonly<Record<string, number>>;
}

/** Part of a picture, ready to draw in any colors. */
export interface Sample {
  readonly image: ImageData;
  readonly indices: Uint32Array;
}

/** Takes one pixel in every `step` each way, which is at least 1. */
export function sample(pixels: Pixels, area: Area, step: number): Sample {
  const width = Math.max(1, Math.floor(area.width / step));
  const height = Math.max(1, Math.floor(area.height / step));
  const indices = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = (area.y + Math.floor(y * step)) * pixels.width + area.x;
    for (let x = 0; x < width; x++) {
      indices[y * width + x] = pixels.indices[row + Math.floor(x * step)] ?? 0;
    }
  }
  return { image: new ImageData(width, height), indices };
}

/** `table` has the RGBA bytes to show for each of the picture's colors. */
export function filled({ image, indices }: Sample, table: Uint8Array): ImageData {
  const colors = new Uint32Array(table.buffer, table.byteOffset, table.length / 4);
  const shown = new Uint32Array(image.data.buffer);
  for (let pixel = 0; pixel < indices.length; pixel++)
    shown[pixel] = colors[indices[pixel] ?? 0] ?? 0;
  return image;
}

export function draw(canvas: HTMLCanvasElement, image: ImageData): void {
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

export function contains(area: Area, x: number, y: number): boolean {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

export function wholeOf({ width, height }: Pixels): Area {
  return { x: 0, y: 0, width, height };
}

/** Whether its file is one picture, which may be a sheet of frames. */
export function isStill({ width, height, indices }: Pixels): boolean {
  return indices.length === width * height;
}

/** The frame that has a pixel, or in a picture that has none the figure. */
export function frameAt(picture: Picture, x: number, y: number): Area {
  const areas = picture.frames.length > 1 ? picture.frames.map((own) => own.area) : picture.figures;
  return areas.find((own) => contains(own, x, y)) ?? wholeOf(picture);
}

/** Its visible colors as `#rrggbb`. */
export function hexColorsOf({ colors }: Pixels): string[] {
  const view = new DataView(colors.buffer, colors.byteOffset);
  const hex = (place: number) => (view.getUint32(place * 4) >>> 8).toString(16).padStart(6, "0");
  return Array.from({ length: colors.length / 4 - 1 }, (_, place) => `#${hex(place + 1)}`);
}
