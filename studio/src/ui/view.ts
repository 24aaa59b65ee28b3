// How the art is being looked at. None of it is part of the work.

import { computed, effect, signal } from "@preact/signals";
import { type Camera, fitted, over, type Point, type Size, stepped, zoomed } from "../draw/camera";
import type { Tool } from "../state/regrouping";
import { sprite, variant, variantId, variants, work } from "../state/store";

export const BACKDROPS = ["checker", "light", "dark", "grass", "sky"] as const;

export const mode = signal<"art" | "crowd">("art");
export const backdrop = signal<string>("checker");
export const isComparing = signal(false);
export const isOutlining = signal(true);
export const tool = signal<Tool>("pick");
export const viewSize = signal<Size>({ width: 0, height: 0 });
/** With none, the art is fitted to the view. */
const movedCamera = signal<Camera | undefined>(undefined);
/** The pixel that the pointer or the arrow keys are on. */
export const cursor = signal<Point | undefined>(undefined);

export const camera = computed(
  () =>
    movedCamera.value ?? fitted(sprite.value?.picture ?? { width: 1, height: 1 }, viewSize.value),
);

export function moveCamera(to: Camera): void {
  movedCamera.value = sprite.value && over(sprite.value.picture, to);
}

export function zoom(direction: number, offset?: Point): void {
  moveCamera(zoomed(camera.value, stepped(camera.value.scale, direction), offset));
}

/** The original is no use beside itself. */
export function toggleComparing(): void {
  isComparing.value = !isComparing.value;
  if (isComparing.value && !variant.value) variantId.value = variants.value[0]?.id;
}

export function fit(): void {
  movedCamera.value = undefined;
}

/** A change of its parts or its frames leaves the camera alone. */
const artFile = computed(() => sprite.value?.bytes);
const workId = computed(() => work.value?.id);

effect(() => {
  if (!artFile.value) return;
  fit();
  cursor.value = undefined;
});

effect(() => {
  if (workId.value) tool.value = "pick";
});
