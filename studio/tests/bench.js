// The studio's figures: its size, the cost of a drag, and how it opens a huge sheet.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { dyed, painted, pixels, tiled, VILLAGER } from "./art.js";
import { launch, PAGE, Studio } from "./page.js";

const [ROUNDS, FRAMES] = [5, 60];
/** 60 frames of 100×175 pixels, each a villager at six times its size. */
const SHEET = (() => {
  const drawn = pixels(VILLAGER);
  return painted(1500, 700, (x, y) => {
    const [across, down] = [Math.floor((x % 100) / 6), Math.floor((y % 175) / 6)];
    const at = (Math.floor(y / 175) * 24 + down) * 64 + (Math.floor(x / 100) % 4) * 16 + across;
    return across < 16 && down < 24 ? drawn.subarray(at * 4, at * 4 + 4) : [0, 0, 0, 0];
  });
})();
const browser = await launch();
const start = async () =>
  Studio.open(await browser.newContext({ viewport: { width: 1440, height: 900 } }));
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function withVariants(count) {
  const studio = await start();
  await studio.drop({ "crowd.zip": dyed(SHEET, count) });
  assert.equal(await studio.page.locator("#variants span").textContent(), `${count}`);
  await studio.showVariant("dye_1");
  await studio.showRamp("shirt");
  const session = await studio.page.context().newCDPSession(studio.page);
  await session.send("Performance.enable");
  const cpuSeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find((it) => it.name === "ThreadTime")
      .value;
  return { count, studio, cpuSeconds, rates: [], costs: [] };
}

/** Gives a new color on every frame, and checks that the art took each. */
async function drag({ studio, cpuSeconds, rates, costs }) {
  await studio.page.bringToFront();
  await studio.dragColor(0.2, 0.2);
  await studio.settle();
  const box = await studio.page.getByRole("slider", { name: "Color" }).boundingBox();
  const before = await cpuSeconds();
  const { seconds, draws } = await studio.page.evaluate(
    async ([box, frames]) => {
      const context = document.querySelector("canvas.art").getContext("2d");
      let draws = 0;
      context.putImageData = (...image) => {
        draws++;
        CanvasRenderingContext2D.prototype.putImageData.apply(context, image);
      };
      const started = performance.now();
      for (let frame = 1; frame <= frames; frame++) {
        const clientX = box.x + box.width * (0.2 + (0.7 * frame) / frames);
        dispatchEvent(new MouseEvent("mousemove", { clientX, clientY: box.y + 30 }));
        await new Promise(requestAnimationFrame);
      }
      return { seconds: (performance.now() - started) / 1000, draws };
    },
    [box, FRAMES],
  );
  costs.push(((await cpuSeconds()) - before) / FRAMES);
  rates.push(FRAMES / seconds);
  assert.ok(draws >= FRAMES - 1, `only ${draws} frames were drawn`);
  await studio.page.mouse.up();
  await studio.settle();
}

async function benchDrags() {
  const runs = [await withVariants(48), await withVariants(480)];
  for (let round = 0; round < ROUNDS; round++) for (const run of runs) await drag(run);
  for (const { count, rates, costs, studio } of runs) {
    const [rate, cost] = [median(rates).toFixed(0), (median(costs) * 1000).toFixed(1)];
    console.log(
      `drag, 1500×700, ${count} variants: ${rate} frames a second, ${cost} ms of CPU a frame`,
    );
    await studio.page.context().close();
  }
  const ratio = median(runs[1].costs) / median(runs[0].costs);
  console.log(`drag, ten times the variants: ${ratio.toFixed(2)} times the CPU`);
}

async function benchOpening() {
  const studio = await start();
  const chooser = studio.page.waitForEvent("filechooser");
  await studio.button("Choose files").click();
  const file = { name: "huge.png", mimeType: "image/png", buffer: tiled(VILLAGER, 4096, 4096) };
  await studio.page.evaluate(() => {
    const frames = [];
    globalThis.frameTimes = frames;
    const note = () => {
      if (frames.length > 0 || document.querySelector("[aria-busy=true]"))
        frames.push(performance.now());
      requestAnimationFrame(note);
    };
    note();
  });
  await (await chooser).setFiles(file);
  await studio.page.waitForSelector(".studio");
  await studio.settle();
  const times = await studio.page.evaluate(() => globalThis.frameTimes);
  const pause = Math.max(...times.slice(1).map((time, place) => time - times[place]));
  const seconds = (times.at(-1) - times[0]) / 1000;
  console.log(
    `open, 4096×4096: ${seconds.toFixed(1)} s, with at most ${pause.toFixed(0)} ms between frames`,
  );
}

console.log(`page: ${(statSync(PAGE).size / 1e6).toFixed(2)} MB`);
await benchDrags();
await benchOpening();
await browser.close();
