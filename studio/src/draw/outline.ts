import { type Area, draw, filled, type Sample } from "./picture";

/** A dark line outside a light one shows on any art. Each has its gray level, and its reach. */
const LINES = [
  [16, 2],
  [255, 1],
] as const;

/** Draws a line around the pixels whose colors are chosen, for a sample that is shown in `box`. */
export function outline(
  canvas: HTMLCanvasElement,
  sample: Sample,
  isChosen: readonly boolean[],
  box: Area,
): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const mask = document.createElement("canvas");
  const stamp = (x: number, y: number) =>
    context.drawImage(mask, box.x + x, box.y + y, box.width, box.height);

  context.reset();
  context.imageSmoothingEnabled = false;
  for (const [level, reach] of LINES) {
    const table = new Uint8Array(isChosen.length * 4).fill(level);
    isChosen.forEach((is, place) => {
      table[place * 4 + 3] = is ? 255 : 0;
    });
    draw(mask, filled(sample, table));
    for (const x of [-reach, reach]) for (const y of [-reach, reach]) stamp(x, y);
  }
  context.globalCompositeOperation = "destination-out";
  stamp(0, 0);
}
