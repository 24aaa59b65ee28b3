// Which frame of the sprite is shown. None of it is part of the work.

import { computed, effect, signal } from "@preact/signals";
import { isStill } from "../draw/picture";
import { sprite } from "./store";

/** Browsers show a frame with no delay for this long. */
const USUAL_MILLISECONDS = 100;

export const isPlaying = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
/** With none, all of them play in turn. */
export const animationName = signal<string | undefined>(undefined);
/** How many frames have passed. */
export const tick = signal(0);

const picture = computed(() => sprite.value?.picture);
const path = computed(() => sprite.value?.path);

/** The numbers of the frames that play. */
export const lap = computed(() => {
  const chosen = picture.value?.animations.find(([name]) => name === animationName.value);
  return chosen?.[1] ?? picture.value?.frames.map((_, number) => number) ?? [];
});
export const frame = computed(
  () => picture.value?.frames[lap.value[tick.value % lap.value.length] ?? 0],
);
/** Where in the picture the art under the camera starts. A sheet is shown whole. */
export const top = computed(() =>
  !picture.value || isStill(picture.value) ? 0 : (frame.value?.area.y ?? 0),
);

effect(() => {
  const own = path.value && picture.peek();
  tick.value = own
    ? Math.max(
        0,
        own.frames.findIndex((it) => it.figure === own.figures[0]),
      )
    : 0;
});

effect(() => {
  if (!isPlaying.value || (picture.value?.frames.length ?? 0) < 2) return;
  const next = tick.value + 1;
  const timer = setTimeout(
    () => (tick.value = next),
    frame.value?.milliseconds || USUAL_MILLISECONDS,
  );
  return () => clearTimeout(timer);
});
