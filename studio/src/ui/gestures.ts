// The pointer and the keyboard on the art: pick, add, remove, pan, pinch and zoom.

import { signal } from "@preact/signals";
import { clamp, crisp, type Point, pixelAt, visible, zoomed } from "../draw/camera";
import { contains, isStill, wholeOf } from "../draw/picture";
import { pickPixel, sourceAt } from "../state/painting";
import { isPlaying, top } from "../state/playing";
import { brushWith, clickWith, pickedPixel, type Tool } from "../state/regrouping";
import { enterTyped, sprite } from "../state/store";
import { camera, cursor, moveCamera, tool, viewSize, zoom } from "./view";

/** A press that strays no farther than this, in CSS pixels, is a click. */
const CLICK_REACH = 5;
/** How far a wheel or a touchpad scrolls for one step of zoom. */
const WHEEL_STEP = 50;
const LONG_STEP = 8;
/** The brush reaches this many CSS pixels from the pointer, and at least takes the pixel under it. */
const BRUSH_REACH = 4;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The pixels that the brush has passed since it went down. */
export const stroke = signal<ReadonlyMap<string, Point> | undefined>(undefined);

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

function pan(from: Point, to: Point, share: number): void {
  const { x, y, scale } = camera.value;
  const step = share / crisp(scale);
  moveCamera({ x: x - (to.x - from.x) * step, y: y - (to.y - from.y) * step, scale });
}

function toolOf({ shiftKey, altKey }: MouseEvent | KeyboardEvent): Tool {
  return shiftKey ? "add" : altKey ? "remove" : tool.value;
}

/** The pixels of the picture at those of some under the camera that are on the art. */
function inPicture(points: readonly Point[]): Point[] {
  const art = sprite.value?.picture;
  const onArt = points.filter(({ x, y }) => art && contains(wholeOf(art), x, y));
  return onArt.map(({ x, y }) => ({ x, y: y + top.value }));
}

function click(own: Tool, point: Point): void {
  const [[at = { x: -1, y: -1 }], of] = [inPicture([point]), sprite.value];
  if (own !== "pick") return void clickWith(own, at);
  pickPixel(at.x, at.y);
  pickedPixel.value = of && sourceAt(at.x, at.y) ? { ...at, of } : undefined;
}

function brush(from: Point, to: Point): void {
  const [points, steps] = [new Map(stroke.value), Math.ceil(distance(from, to)) || 1];
  const reach = Math.floor(BRUSH_REACH / crisp(camera.value.scale));
  for (let step = 0; step <= steps; step++) {
    const along = (axis: keyof Point) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
    const middle = pixelAt(camera.value, viewSize.value, { x: along("x"), y: along("y") });
    for (let x = middle.x - reach; x <= middle.x + reach; x++) {
      for (let y = middle.y - reach; y <= middle.y + reach; y++) points.set(`${x} ${y}`, { x, y });
    }
  }
  stroke.value = points;
}

export const gestures = {
  onPointerDown(event: PointerEvent): void {
    // A touch takes the focus from no field.
    enterTyped();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    travelled = pointers.size > 1 || event.button !== 0 ? Number.POSITIVE_INFINITY : 0;
    stroke.value = travelled === 0 && toolOf(event) !== "pick" ? new Map() : undefined;
    // The frame must stay under the brush.
    if (stroke.value && sprite.value && !isStill(sprite.value.picture)) isPlaying.value = false;
  },

  onPointerMove(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    cursor.value = pixelAt(camera.value, viewSize.value, to);
    if (!from) return;
    travelled += distance(from, to);
    pointers.set(event.pointerId, to);
    if (stroke.value) brush(from, to);
    if (stroke.value || travelled <= CLICK_REACH) return;
    pan(from, to, 1 / pointers.size);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other && distance(from, other) > 0) {
      const scale = (camera.value.scale * distance(to, other)) / distance(from, other);
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      moveCamera(zoomed(camera.value, scale, fromMiddle(middle)));
    }
  },

  onPointerUp(event: PointerEvent): void {
    const [brushed, own] = [stroke.value, toolOf(event)];
    stroke.value = undefined;
    if (!pointers.delete(event.pointerId)) return;
    if (travelled <= CLICK_REACH) click(own, pixelAt(camera.value, viewSize.value, pointOf(event)));
    else if (brushed && own !== "pick") brushWith(own, inPicture([...brushed.values()]));
  },

  onPointerCancel(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    stroke.value = undefined;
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
    if (!arrow) click(toolOf(event), { x, y });
    if (!contains(visible(camera.value, viewSize.value, art), x, y)) {
      moveCamera({ ...camera.value, x, y });
    }
  },
};
