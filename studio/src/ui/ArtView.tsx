import { computed, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { crisp, onScreen, visible } from "../draw/camera";
import { outline } from "../draw/outline";
import { type Area, contains, draw, filled, sample, wholeOf } from "../draw/picture";
import { rampOf } from "../model/ramps";
import { cellsOf } from "../model/work";
import { followed, paint } from "../state/painting";
import { top } from "../state/playing";
import { dragged, pickedShade, ramp, ramps, shown, sprite } from "../state/store";
import { gestures, stroke } from "./gestures";
import { camera, cursor, isOutlining, tool, viewSize } from "./view";

const inView = computed(() => {
  const picture = sprite.value?.picture;
  if (!picture) return undefined;
  const area = visible(camera.value, viewSize.value, picture);
  const step = Math.max(1, 1 / (crisp(camera.value.scale) * devicePixelRatio));
  const box = onScreen(camera.value, viewSize.value, area);
  return { picture, box, sample: sample(picture, { ...area, y: area.y + top.value }, step) };
});

const outlined = computed(() =>
  tool.value !== "pick"
    ? ramp.value
    : isOutlining.value && !dragged.value
      ? rampOf(ramps.value, pickedShade.value)
      : undefined,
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
    draw(art.current, filled(seen.sample, paint(seen.picture, cells)));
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
      {stroke.value && <Stroke />}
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

/** The pixels under a brush that is still down. */
function Stroke() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    if (!canvas.current) return;
    Object.assign(canvas.current, { width: viewSize.value.width, height: viewSize.value.height });
    const context = canvas.current.getContext("2d");
    for (const at of stroke.value?.values() ?? []) {
      const { x, y, width, height } = onScreen(camera.value, viewSize.value, {
        ...at,
        width: 1,
        height: 1,
      });
      context?.fillRect(x, y, width, height);
    }
  });
  return <canvas ref={canvas} class="stroke" />;
}

function Cursor() {
  const [at, picture] = [cursor.value, sprite.value?.picture];
  if (!at || !picture || !contains(wholeOf(picture), at.x, at.y)) return null;
  const box = onScreen(camera.value, viewSize.value, { ...at, width: 1, height: 1 });
  return <span class="cursor" style={placed(box)} />;
}
