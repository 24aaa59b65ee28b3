import { useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { draw, type Sample } from "../draw/picture";
import { cellsOf, type Shown } from "../model/work";
import { paint, thumbnail } from "../state/painting";
import { ramps, sprite } from "../state/store";

interface ThumbnailProps {
  shown: Shown | undefined;
  /** The part of the art to show, if not the usual one. */
  sample?: Sample | undefined;
}

/** The art in some colors. */
export function Thumbnail(props: ThumbnailProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, sample] = [useSignal(props.shown), useSignal(props.sample)];
  useLayoutEffect(() => {
    shown.value = props.shown;
    sample.value = props.sample;
  });
  useSignalEffect(() => {
    const [part, picture] = [sample.value ?? thumbnail.value, sprite.value?.picture];
    if (!canvas.current || !picture || !part) return;
    drawThumbnail(canvas.current, part, paint(picture, cellsOf(ramps.value, shown.value)));
  });
  return <canvas ref={canvas} class="thumbnail" width={1} height={1} />;
}

/** The style sheet enlarges it by a whole number, and needs its size for that. */
export function drawThumbnail(canvas: HTMLCanvasElement, sample: Sample, table: Uint8Array): void {
  draw(canvas, sample, table);
  canvas.style.setProperty("--columns", `${canvas.width}`);
  canvas.style.setProperty("--rows", `${canvas.height}`);
}
