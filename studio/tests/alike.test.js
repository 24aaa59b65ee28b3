// Colors that the eye cannot tell apart go together, or an animation would flicker.

import assert from "node:assert/strict";
import { hexAt, levels, painted, pixels } from "./art.js";
import { job, unzip } from "./support.js";

const [DARK, USUAL, SLIP, LIGHT] = ["#8a3528", "#d46d4f", "#d46c4f", "#f5a988"];
const CLEAR = [0, 0, 0, 0];

/** Stripes under a clear line, which are 4 pixels wide. */
const stripes = (...colors) =>
  painted(4 * colors.length, 13, (x, y) => (y === 12 ? CLEAR : levels(colors[x >> 2])));
const ART = stripes(DARK, USUAL, SLIP, LIGHT);

/** Gives what the usual color has become. */
function assertTogether(rgba, what) {
  const [usual, slip] = [hexAt(rgba, 4), hexAt(rgba, 8)];
  const gaps = levels(usual).map((level, channel) => Math.abs(level - levels(slip)[channel]));
  assert.ok(usual !== USUAL && Math.max(...gaps) <= 1, `${what}: ${usual} beside ${slip}`);
  return usual;
}

async function assertAllTogether(studio) {
  for (const name of (await studio.variants()).slice(1)) {
    await studio.showVariant(name);
    assertTogether(await studio.shown(), name);
  }
}

job("they are guessed, generated and saved as one shade", async (studio, folder) => {
  await studio.drop({ "fox.png": ART });
  assert.equal((await studio.ramps()).length, 1);
  await assertAllTogether(studio);

  const text = Buffer.from(unzip(await studio.download(/^Project/))["palswap.toml"]);
  const project = folder({ "palswap.toml": `${text}own = "#3a66c4"\n`, "art/fox.png": ART });
  project.palswap("build");
  assertTogether(pixels(project.read("variants/fox_own.png")), "a palette added by hand");
});

job("the picker and the ideas change both", async (studio) => {
  await studio.drop({ "fox.png": ART });
  await studio.clickPixel(9, 5);
  await studio.type("Hex color", "#3a66c4");
  assertTogether(await studio.shown(), "the whole ramp");
  await studio.page.getByLabel("One shade").check();
  const dark = hexAt(await studio.shown(), 0);
  await studio.type("Hex color", "#2e8b57");
  assert.equal(assertTogether(await studio.shown(), "one shade"), "#2e8c57");
  assert.equal(hexAt(await studio.shown(), 0), dark);

  await studio.page.getByRole("toolbar", { name: "Ideas" }).locator("button").last().click();
  await studio.settle();
  assert.notEqual(assertTogether(await studio.shown(), "an idea"), "#2e8c57");
});

job("a fit gives both one color", async (studio) => {
  await studio.drop({ "fox.png": ART });
  // Each is nearest to another of these.
  await studio.drop({ "reds.hex": "8a3528\nd4724f\nd4674f\nf5a988\n2060c0\n30a040\n" });
  assertTogether(await studio.shown(), "the fit");
});

job("one that new art brings takes the colors of the other", async (studio) => {
  await studio.drop({ "fox.png": stripes(DARK, USUAL, LIGHT) });
  // Regrouped and repainted, it no longer follows from the rest of its ramp.
  await studio.clickPixel(5, 5);
  await studio.click("Split");
  await studio.type("Hex color", "#2e8b57");
  await studio.drop({ "fox.png": ART });
  await studio.click(/^Replace/);
  await assertAllTogether(studio);
  await studio.clickPixel(5, 5);
  await studio.type("Hex color", "#3a66c4");
  assertTogether(await studio.shown(), "the picker");
});

job("one that looks like the background stays with it", async (studio) => {
  const colors = [DARK, USUAL, LIGHT, "#2a7a45"];
  const color = (x, y) => (y > 3 && y < 12 && colors[(x >> 2) - 1]) || "#ff00ff";
  const keyed = painted(24, 16, (x, y) => levels(x < 8 && y < 2 ? "#fe00ff" : color(x, y)));
  await studio.drop({ "keyed.png": keyed });
  await studio.clickPixel(1, 1);
  assert.equal(await studio.page.getByLabel("Ramp name").inputValue(), "background");
});
