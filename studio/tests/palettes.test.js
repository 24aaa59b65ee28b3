// Each kind of palette file is read for what it is.

import assert from "node:assert/strict";
import { changes, levels, painted, pixels, SLIME } from "./art.js";
import { job } from "./support.js";

const GREENS = ["#17382f", "#2a7a45", "#4fb84f", "#9fe06a", "#f2ffd9"];
const TIN = ["#20242c", "#485060", "#788494", "#b0b8c4", "#f0f4f8"];
const RUST = ["#381410", "#70281c", "#b05028", "#e08c48", "#ffe0b0"];

const mapTo = (colors) => Object.fromEntries(GREENS.map((green, place) => [green, colors[place]]));
const lines = (rows) => painted(rows[0].length, rows.length, (x, y) => levels(rows[y][x]));

/** Drops files on the open slime, and gives the changes that each new variant makes, by its name. */
async function variantsFrom(studio, files) {
  const added = {};
  await studio.drop(files);
  for (const name of (await studio.variants()).slice(1 + 8)) {
    await studio.showVariant(name);
    added[name] = changes(pixels(SLIME), await studio.shown());
  }
  return added;
}

job("a palette texture is read whichever way it runs", async (studio) => {
  await studio.click("slime");
  for (const rows of [
    [GREENS, TIN, RUST],
    [RUST, TIN, GREENS],
  ]) {
    const added = await variantsFrom(studio, { "colors.png": lines(rows) });
    assert.deepEqual(Object.values(added), [mapTo(TIN), mapTo(RUST)]);
    await studio.click("Undo");
  }
});

job("a keyed map says what each color becomes", async (studio) => {
  await studio.click("slime");
  const maps = { tin: mapTo(TIN), spot: { [GREENS[3]]: "#000080", [GREENS[0]]: "#ffd080" } };
  assert.deepEqual(await variantsFrom(studio, { "maps.json": JSON.stringify(maps) }), maps);
  await studio.click("Undo");
  const one = await variantsFrom(studio, { "map.json": JSON.stringify(maps.spot) });
  assert.deepEqual(Object.values(one), [maps.spot]);
  await studio.click("Undo");

  assert.deepEqual(await variantsFrom(studio, { "other.json": '{"b0f0b0": "ffd080"}' }), {});
  assert.match((await studio.problems())[0], /^other.json: it has none of the colors/);
});

job("named palettes each give a variant", async (studio) => {
  await studio.click("slime");
  const named = { tin: TIN, rust: RUST };
  const added = await variantsFrom(studio, { "metals.json": JSON.stringify(named) });
  assert.deepEqual(Object.keys(added), ["tin", "rust"]);
  for (const [name, colors] of Object.entries(named)) {
    for (const green of GREENS) assert.ok(colors.includes(added[name][green]), name);
  }
});

job("a grid of swatches is a palette, read row by row", async (studio) => {
  await studio.click("slime");
  await studio.drop({ "metals.png": lines([TIN, RUST]) });
  const chips = studio.page.getByRole("toolbar", { name: "metals" }).locator("button");
  const colors = await chips.evaluateAll((all) => all.map((chip) => chip.title));
  assert.deepEqual(colors, [...TIN, ...RUST]);
});
