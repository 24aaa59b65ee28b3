// A sheet is an animation.

import assert from "node:assert/strict";
import { GifReader } from "omggif";
import { painted, pixels, VILLAGER } from "./art.js";
import { assertSame, job } from "./support.js";

async function assertMoves(studio, selector) {
  const first = (await studio.shown(selector)).toString("hex");
  for (let look = 0; (await studio.shown(selector)).toString("hex") === first; look++) {
    assert.ok(look < 200, `${selector} stands still`);
    await studio.page.waitForTimeout(30);
  }
}

const visible = (rgba) => [...new Uint32Array(new Uint8Array(rgba).buffer)].filter(Boolean);

job(
  "the samples, the sheet, the gallery and the crowd all play",
  async (studio) => {
    await assertMoves(studio, ".tile:first-child canvas");
    await studio.click("villager");
    await assertMoves(studio, ".player canvas");
    await assertMoves(studio, ".gallery .tile canvas");
    assertSame(await studio.shown(), pixels(VILLAGER));
    await studio.choice("Crowd");
    await studio.button("Keep look 1 as a variant").waitFor();
    await assertMoves(studio, ".members canvas");
  },
  { plays: true },
);

job("a row is chosen, and the frame size corrected, for the download too", async (studio) => {
  await studio.click("villager");
  assert.equal(await studio.field("Frame size").inputValue(), "16x24");
  await studio.page.getByLabel("Animation").selectOption("row2");
  await studio.page.getByLabel("Frame", { exact: true }).fill("2");
  await studio.settle();
  const drawn = pixels(VILLAGER);
  const cell = painted(16, 24, (x, y) =>
    drawn.subarray(((48 + y) * 64 + 16 + x) * 4).subarray(0, 4),
  );
  assert.deepEqual(visible(await studio.shown(".player canvas")), visible(pixels(cell)));

  await studio.type("Frame size", "30x24");
  assert.match((await studio.problems())[0], /30×24.*64×96/);
  await studio.type("Frame size", "32 x 48");
  await studio.showVariant((await studio.variants())[1]);
  const gif = new GifReader((await studio.download(/^Only/, "GIF")).bytes);
  assert.deepEqual([gif.width, gif.height, gif.numFrames()], [32, 48, 4]);
  const project = await studio.download(/^Project/);
  await studio.drop({ [project.name]: project.bytes });
  assert.equal(await studio.field("Frame size").inputValue(), "32x48");
});

job("JSON that is dropped with a sheet gives its frames", async (studio) => {
  const frame = (x) => ({ frame: { x, y: 0, w: 32, h: 96 }, duration: 50 });
  await studio.drop({
    "hero.png": VILLAGER,
    "hero.json": JSON.stringify({ frames: [frame(0), frame(32)] }),
  });
  assert.equal(await studio.field("Frame size").inputValue(), "32x96");
  assert.deepEqual(await studio.problems(), []);
});
