// The pointer and the keyboard on the art: pick, pan, pinch and zoom.

import { clamp, crisp, type Point, pixelAt, visible, zoomed } from "../draw/camera";
import { contains } from "../draw/picture";
import { pickPixel } from "../state/painting";
import { sprite } from "../state/store";
import { camera, cursor, frame, movedCamera, viewSize, zoom } from "./view";

/** A press that strays no farther than this, in CSS pixels, is a click. */
const CLICK_REACH = 5;
/** How far a wheel or a touchpad scrolls for one step of zoom. */
const WHEEL_STEP = 50;
const LONG_STEP = 8;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const pointers = new Map<number, Point>();
let travelled = 0;
let scrolled = 0;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function pointOf(event: MouseEvent): Point {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

function fromMiddle({ x, y }: Point): Point {
  return { x: x - viewSize.value.width / 2, y: y - viewSize.value.height / 2 };
}

/** The art cannot be pushed out of sight. */
function pan(from: Point, to: Point, share: number): void {
  const [{ x, y, scale }, art] = [camera.value, sprite.value?.picture];
  const along = (place: number, shift: number, most = 0) =>
    clamp(place - (shift * share) / crisp(scale), 0, most);
  const moved = { x: along(x, to.x - from.x, art?.width), y: along(y, to.y - from.y, art?.height) };
  movedCamera.value = { ...moved, scale };
}

export const gestures = {
  onPointerDown(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    travelled = pointers.size > 1 || event.button !== 0 ? Number.POSITIVE_INFINITY : 0;
  },

  onPointerMove(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    cursor.value = pixelAt(camera.value, viewSize.value, to);
    if (!from) return;
    travelled += distance(from, to);
    pointers.set(event.pointerId, to);
    if (travelled <= CLICK_REACH) return;
    pan(from, to, 1 / pointers.size);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other && distance(from, other) > 0) {
      const scale = (camera.value.scale * distance(to, other)) / distance(from, other);
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      movedCamera.value = zoomed(camera.value, scale, fromMiddle(middle));
    }
  },

  onPointerUp(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId) || travelled > CLICK_REACH) return;
    const { x, y } = pixelAt(camera.value, viewSize.value, pointOf(event));
    pickPixel(frame.value, x, y);
  },

  onPointerCancel(event: PointerEvent): void {
    pointers.delete(event.pointerId);
  },

  onPointerLeave(): void {
    cursor.value = undefined;
  },

  onWheel(event: WheelEvent): void {
    event.preventDefault();
    scrolled += event.deltaY * (event.ctrlKey || event.deltaMode > 0 ? 5 : 1);
    if (Math.abs(scrolled) < WHEEL_STEP) return;
    zoom(-scrolled, fromMiddle(pointOf(event)));
    scrolled = 0;
  },

  onKeyDown(event: KeyboardEvent): void {
    const [arrow, art] = [ARROWS[event.key], sprite.value?.picture];
    if (!art || (!arrow && event.key !== "Enter")) return;
    event.preventDefault();
    const from = cursor.value ?? { x: Math.floor(camera.value.x), y: Math.floor(camera.value.y) };
    const step = event.shiftKey ? LONG_STEP : 1;
    const x = clamp(from.x + (arrow?.x ?? 0) * step, 0, art.width - 1);
    const y = clamp(from.y + (arrow?.y ?? 0) * step, 0, art.height - 1);
    cursor.value = { x, y };
    if (!arrow) pickPixel(frame.value, x, y);
    if (!contains(visible(camera.value, viewSize.value, art), x, y)) {
      movedCamera.value = { ...camera.value, x, y };
    }
  },
};
