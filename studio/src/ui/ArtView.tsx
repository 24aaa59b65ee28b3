import { computed, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { crisp, onScreen, visible } from "../draw/camera";
import { outline } from "../draw/outline";
import { type Area, contains, draw, sample, wholeOf } from "../draw/picture";
import { rampOf } from "../model/ramps";
import { cellsOf } from "../model/work";
import { followed, paint } from "../state/painting";
import { dragged, pickedShade, ramps, shown, sprite } from "../state/store";
import { gestures } from "./gestures";
import { camera, cursor, frame, isOutlining, viewSize } from "./view";

const inView = computed(() => {
  const picture = sprite.value?.picture;
  if (!picture) return undefined;
  const area = visible(camera.value, viewSize.value, picture);
  const step = Math.max(1, 1 / (crisp(camera.value.scale) * devicePixelRatio));
  const box = onScreen(camera.value, viewSize.value, area);
  return { picture, box, sample: sample(picture, frame.value, area, step) };
});

const outlined = computed(() =>
  isOutlining.value && !dragged.value ? rampOf(ramps.value, pickedShade.value) : undefined,
);

const placed = ({ x, y, width, height }: Area) => ({
  translate: `${x}px ${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** The art under the camera: as drawn, or in the chosen variant. */
export function ArtView({ isOriginal = false, caption = "" }) {
  const [view, art] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];

  useLayoutEffect(() => {
    if (isOriginal || !view.current) return;
    const observer = new ResizeObserver(([entry]) => {
      if (entry) viewSize.value = entry.contentRect;
    });
    observer.observe(view.current);
    return () => observer.disconnect();
  }, []);

  useSignalEffect(() => {
    const seen = inView.value;
    if (!seen || !art.current) return;
    const cells = cellsOf(ramps.value, isOriginal ? undefined : shown.value);
    draw(art.current, seen.sample, paint(seen.picture, cells));
    Object.assign(art.current.style, placed(seen.box));
  });

  return (
    <div
      ref={view}
      class="view"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      aria-label={`${isOriginal ? "The original" : "The art"}. Arrow keys move over its pixels, and Enter picks a ramp.`}
      {...gestures}
    >
      <canvas ref={art} class="art" />
      {outlined.value && <Outline />}
      <Cursor />
      {caption && <span class="caption">{caption}</span>}
    </div>
  );
}

function Outline() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const [seen, shades] = [inView.value, new Set<string | null>(outlined.value?.colors)];
    if (!seen || !canvas.current) return;
    Object.assign(canvas.current, { width: viewSize.value.width, height: viewSize.value.height });
    const isChosen = followed.value.map((source) => shades.has(source));
    outline(canvas.current, seen.sample, isChosen, seen.box);
  });
  return <canvas ref={canvas} class="outline" />;
}

function Cursor() {
  const [at, picture] = [cursor.value, sprite.value?.picture];
  if (!at || !picture || !contains(wholeOf(picture), at.x, at.y)) return null;
  const box = onScreen(camera.value, viewSize.value, { ...at, width: 1, height: 1 });
  return <span class="cursor" style={placed(box)} />;
}
