// Our own art, and pictures made from it.

import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { GifWriter } from "omggif";
import { PNG } from "pngjs";

export const own = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
export const VILLAGER = own("addons/palswap/example/village/villager.png");
export const SLIME = own("addons/palswap/example/slime.png");
export const RANGER = own("examples/ranger.png");
export const SHIRT = ["#8a2138", "#cc3a42", "#f2705e"];

/** The RGBA bytes of a PNG file, with nothing hidden under the transparent pixels. */
export function pixels(png) {
  const { data } = PNG.sync.read(Buffer.from(png));
  for (let at = 0; at < data.length; at += 4) if (data[at + 3] === 0) data.writeUInt32BE(0, at);
  return data;
}

/** `color` gives the RGBA bytes of each pixel. */
export function painted(width, height, color) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    png.data.set(color(at % width, Math.floor(at / width)), at * 4);
  return PNG.sync.write(png, { filterType: 0 });
}

export function tiled(png, width, height) {
  const tile = PNG.sync.read(png);
  return painted(width, height, (x, y) => {
    const at = ((y % tile.height) * tile.width + (x % tile.width)) * 4;
    return tile.data.subarray(at, at + 4);
  });
}

/** The zip of a project in which the villager's shirt has some number of dyes. */
export function dyed(png, count) {
  const project = `version = 2
    [sets.crowd]
    sprites = "sheet.png"
    ramps.shirt = ${JSON.stringify(SHIRT)}
    palettes.dye = { generate = ${count} }`;
  return zipSync({ "palswap.toml": Buffer.from(project), "sheet.png": png });
}

/** An anti-aliased green disc with a red middle, on cream. */
export const SMOOTH = painted(64, 64, (x, y) => {
  const cover = (radius) => Math.min(1, Math.max(0, radius - Math.hypot(x - 31.3, y - 31.6)));
  const mix = (a, b, part) =>
    a.map((level, channel) => Math.round(level + (b[channel] - level) * part));
  return mix(
    mix([250, 240, 210, 255], [40, 150, 70, 255], cover(28)),
    [210, 50, 60, 255],
    cover(12),
  );
});

/** The slime's sheet as an animation. */
export const GIF = (() => {
  const [rgba, { width, height: side }] = [pixels(SLIME), PNG.sync.read(SLIME)];
  const all = Array.from({ length: rgba.length / 4 }, (_, pixel) => rgba.readUIntBE(pixel * 4, 3));
  const colors = [...new Set([0, ...all])];
  const palette = Array.from({ length: 16 }, (_, slot) => colors[slot] ?? 0);
  const bytes = [];
  const writer = new GifWriter(bytes, side, side, { loop: 0, palette });
  for (let left = 0; left < width; left += side) {
    const frame = all.filter((_, pixel) => pixel % width >= left && pixel % width < left + side);
    const slots = frame.map((color) => colors.indexOf(color));
    writer.addFrame(0, 0, side, side, slots, { delay: 12, transparent: 0, disposal: 2 });
  }
  writer.end();
  return Buffer.from(bytes);
})();

/** Two frames of 4×4 pixels, each of one shade of the shirt. */
export const WEBP = Buffer.from(
  "UklGRogAAABXRUJQVlA4WAoAAAACAAAAAwAAAwAAQU5JTQYAAAAAAAAAAABBTk1GKgAAAAAAAAAAAAMAAAMAAHgAAAJWUDhMEQAAAC8DwAAAB1CdMleo/4GI6H8AAEFOTUYqAAAAAAAAAAAAAwAAAwAAeAAAAFZQOEwRAAAALwPAAAAH0JAqFqf/gYjofwAA",
  "base64",
);

export const levels = (hex) => [...Buffer.from(hex.slice(1), "hex"), 255];
export const hexAt = (rgba, pixel) => `#${rgba.toString("hex", pixel * 4, pixel * 4 + 3)}`;

/** Each visible color of `before` that is another in `after`. */
export function changes(before, after) {
  const found = {};
  for (let pixel = 0; pixel < before.length / 4; pixel++) {
    const [from, to] = [hexAt(before, pixel), hexAt(after, pixel)];
    if (before[pixel * 4 + 3] > 0 && from !== to) found[from] = to;
  }
  return found;
}

export function placeOf(png, hex) {
  const [rgba, { width }] = [pixels(png), PNG.sync.read(png)];
  let pixel = 0;
  while (hexAt(rgba, pixel) !== hex) pixel++;
  return [pixel % width, Math.floor(pixel / width)];
}
