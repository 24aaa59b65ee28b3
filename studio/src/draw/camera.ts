import type { Area } from "./picture";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The point of the art that is in the middle of the view, and the CSS pixels that one of its takes. */
export interface Camera extends Point {
  readonly scale: number;
}

const SCALES = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const [LEAST_SCALE, MOST_SCALE] = [1 / 128, 64];
const MARGIN = 12;

export const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

/** Enlarged pixels cover whole pixels of the screen, so that they are all one size. */
export function crisp(scale: number): number {
  const dots = scale * devicePixelRatio;
  return dots < 1 ? scale : Math.floor(dots + 0.001) / devicePixelRatio;
}

export function fitted(art: Size, view: Size): Camera {
  const room = (side: keyof Size) => (view[side] - 2 * MARGIN) / art[side];
  const scale = clamp(Math.min(room("width"), room("height")), LEAST_SCALE, 24);
  return { x: art.width / 2, y: art.height / 2, scale: crisp(scale) };
}

/** The next scale that is larger, or for a negative direction smaller. */
export function stepped(scale: number, direction: number): number {
  const next =
    direction > 0 ? SCALES.find((own) => own > scale) : SCALES.findLast((own) => own < scale);
  return next ?? scale;
}

/** Changes the scale and leaves in place what is at `offset` from the middle of the view. */
export function zoomed(camera: Camera, wanted: number, offset: Point = { x: 0, y: 0 }): Camera {
  const scale = clamp(wanted, LEAST_SCALE, MOST_SCALE);
  const shift = 1 / crisp(camera.scale) - 1 / crisp(scale);
  return { x: camera.x + offset.x * shift, y: camera.y + offset.y * shift, scale };
}

/** The art cannot be pushed out of sight. */
export function over(art: Size, { x, y, scale }: Camera): Camera {
  return { x: clamp(x, 0, art.width), y: clamp(y, 0, art.height), scale };
}

/** Where an area of the art is in the view. */
export function onScreen(camera: Camera, view: Size, area: Area): Area {
  const scale = crisp(camera.scale);
  const x = Math.round(view.width / 2 - camera.x * scale) + area.x * scale;
  const y = Math.round(view.height / 2 - camera.y * scale) + area.y * scale;
  return { x, y, width: area.width * scale, height: area.height * scale };
}

/** The pixel of the art at a point of the view. It may be outside of the art. */
export function pixelAt(camera: Camera, view: Size, point: Point): Point {
  const { x, y, width } = onScreen(camera, view, { x: 0, y: 0, width: 1, height: 1 });
  return { x: Math.floor((point.x - x) / width), y: Math.floor((point.y - y) / width) };
}

/** The part of the art that is in view. */
export function visible(camera: Camera, view: Size, art: Size): Area {
  const first = pixelAt(camera, view, { x: 0, y: 0 });
  const last = pixelAt(camera, view, { x: view.width, y: view.height });
  const [x, y] = [clamp(first.x, 0, art.width - 1), clamp(first.y, 0, art.height - 1)];
  const width = clamp(last.x, x, art.width - 1) + 1 - x;
  return { x, y, width, height: clamp(last.y, y, art.height - 1) + 1 - y };
}
