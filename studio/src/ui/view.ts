// How the art is being looked at. None of it is part of the work.

import { computed, effect, signal } from "@preact/signals";
import { type Camera, fitted, type Point, type Size, stepped, zoomed } from "../draw/camera";
import { sprite } from "../state/store";

export const BACKDROPS = ["checker", "light", "dark", "grass", "sky"] as const;
/** Browsers show a frame with no delay for this long. */
const USUAL_MILLISECONDS = 100;

export const mode = signal<"art" | "crowd">("art");
export const backdrop = signal<string>("checker");
export const isComparing = signal(false);
export const isOutlining = signal(true);
export const isPlaying = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
export const viewSize = signal<Size>({ width: 0, height: 0 });
/** With none, the art is fitted to the view. */
export const movedCamera = signal<Camera | undefined>(undefined);
/** The pixel that the pointer or the arrow keys are on. */
export const cursor = signal<Point | undefined>(undefined);
export const askedFrame = signal(0);

export const frameCount = computed(() => sprite.value?.picture.milliseconds.length || 1);
export const frame = computed(() => askedFrame.value % frameCount.value);
export const camera = computed(
  () =>
    movedCamera.value ?? fitted(sprite.value?.picture ?? { width: 1, height: 1 }, viewSize.value),
);

export function zoom(direction: number, offset?: Point): void {
  movedCamera.value = zoomed(camera.value, stepped(camera.value.scale, direction), offset);
}

export function fit(): void {
  movedCamera.value = undefined;
}

effect(() => {
  if (!sprite.value) return;
  fit();
  cursor.value = undefined;
});

effect(() => {
  if (!isPlaying.value || frameCount.value === 1 || mode.value !== "art") return;
  const next = frame.value + 1;
  const milliseconds = sprite.value?.picture.milliseconds[frame.value] || USUAL_MILLISECONDS;
  const timer = setTimeout(() => {
    askedFrame.value = next;
  }, milliseconds);
  return () => clearTimeout(timer);
});
