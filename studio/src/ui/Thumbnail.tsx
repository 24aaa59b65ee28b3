import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { draw, filled, type Sample } from "../draw/picture";
import { cellsOf, type Shown } from "../model/work";
import { paint, thumbnail } from "../state/painting";
import { ramps, sprite } from "../state/store";

interface ThumbnailProps {
  shown: Shown | undefined;
  /** Gives the part of the art to show now, if not the usual one. */
  pose?: () => Sample | undefined;
}

/** The art in some colors, as it plays. */
export function Thumbnail(props: ThumbnailProps) {
  const [canvas, shown] = [useRef<HTMLCanvasElement>(null), useSignal(props.shown)];
  useLayoutEffect(() => {
    shown.value = props.shown;
  });
  const table = useComputed(
    () => sprite.value && paint(sprite.value.picture, cellsOf(ramps.value, shown.value)),
  );
  useSignalEffect(() => {
    const part = props.pose?.() ?? thumbnail.value;
    if (canvas.current && table.value && part)
      drawThumbnail(canvas.current, filled(part, table.value));
  });
  return <canvas ref={canvas} class="thumbnail" width={1} height={1} />;
}

/** A picture that never changes. */
export function Still({ image }: { image: ImageData | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current && image) drawThumbnail(canvas.current, image);
  }, [image]);
  return <canvas ref={canvas} class="thumbnail" width={1} height={1} />;
}

/** The style sheet enlarges it by a whole number, and needs its size for that. */
export function drawThumbnail(canvas: HTMLCanvasElement, image: ImageData): void {
  if (canvas.width !== image.width || canvas.height !== image.height) {
    canvas.style.setProperty("--columns", `${image.width}`);
    canvas.style.setProperty("--rows", `${image.height}`);
  }
  draw(canvas, image);
}
