// A click takes a thing. The ranger's hair and trousers are one brown.

import assert from "node:assert/strict";
import { changes, hexAt, own, painted, pixels, placeOf, RANGER, SHIRT, VILLAGER } from "./art.js";
import { assertBuildAgrees, assertSame, job, textOf, unzip } from "./support.js";

const [DRAWN, MASK, BLOND] = [
  RANGER,
  own("examples/ranger_hair.png"),
  own("examples/ranger_blond.png"),
];
const places = (isTaken) => Array.from({ length: 64 * 96 }, (_, at) => at).filter(isTaken);
const [drawn, mask] = [pixels(DRAWN), pixels(MASK)];
const HAIR = places((at) => mask[at * 4] > 0);
const TROUSERS = places((at) => !mask[at * 4] && ["#4f2b22", "#7d4529"].includes(hexAt(drawn, at)));
const pointOf = (at) => [at % 64, at >> 6];

/** The pixels that the chosen ramp has. */
async function chosenPixels(studio) {
  await studio.showVariant("original");
  await studio.type("Hex color", "#3a66c4");
  const shown = await studio.shown();
  await studio.click("Undo");
  return places((at) => hexAt(shown, at) !== hexAt(drawn, at));
}

job(
  "a shade is added to a ramp or taken from it by a click, and the variants follow",
  async (studio) => {
    await studio.click("villager");
    const changed = async () => changes(pixels(VILLAGER), await studio.shown());
    await studio.clickPixel(...placeOf(VILLAGER, SHIRT[1]));
    await studio.type("Hex color", "#2e8b57");
    const green = await changed();
    await studio.choice("Remove");
    await studio.clickPixel(...placeOf(VILLAGER, SHIRT[0]));
    assert.deepEqual(Object.keys(await changed()).sort(), SHIRT.slice(1));
    await studio.choice("Add");
    await studio.clickPixel(...placeOf(VILLAGER, SHIRT[0]));
    assert.deepEqual(await changed(), green);
    assert.equal(await studio.field("Ramp name").inputValue(), "shirt");
  },
);

job("Only this parts a thing in every frame, and the download agrees", async (studio, folder) => {
  await studio.drop({ "ranger.png": DRAWN });
  await studio.clickPixel(...pointOf(HAIR[0]));
  await studio.click("Only this");
  const taken = await chosenPixels(studio);
  // Only the first of the four hair styles was shown to it.
  assert.ok(taken.every((at) => HAIR.includes(at)) && taken.length > 0.95 * HAIR.length);
  assertSame(await studio.shown(), drawn, "the original shows a twin: its bytes");

  await studio.type("Hex color", "#e3b547");
  await studio.type("Variant name", "blond");
  const shown = await studio.shown();
  assertSame(pixels((await assertBuildAgrees(studio, folder))["ranger_blond.png"]), shown);
  const project = await studio.download(/^Project/);
  assertSame(unzip(project)["art/ranger.png"], DRAWN);
  const texture = unzip(await studio.download(/^Palette texture/));
  assert.deepEqual(Object.keys(texture).sort(), ["ranger_palettes.png", "separated/ranger.png"]);
  assertSame(texture["separated/ranger.png"], unzip(project)["separated/ranger/ranger.png"]);
  for (const reopen of [
    () => studio.saved().then(() => studio.reload()),
    () => studio.drop({ [project.name]: project.bytes }),
  ]) {
    await reopen();
    await studio.showVariant("blond");
    assertSame(await studio.shown(), shown);
    assert.equal(textOf(unzip(await studio.download(/^Project/))), textOf(unzip(project)));
  }
});

job(
  "a brush corrects a frame, and that is carried to the frames like it",
  async (studio, folder) => {
    await studio.drop({ "ranger.png": DRAWN });
    await studio.drop({ "ranger_hair.png": MASK });
    assert.equal(await studio.field("Ramp name").inputValue(), "hair");
    assert.deepEqual(await chosenPixels(studio), HAIR);

    const legs = TROUSERS.filter((at) => at % 64 < 16 && at >> 6 < 24);
    await studio.choice("Add");
    const top = legs[0] >> 6;
    for (let y = top; y <= legs.at(-1) >> 6; y++) await studio.brush([1, y], [14, y]);
    const taken = new Set(await chosenPixels(studio));
    assert.ok([...HAIR, ...legs, ...legs.map((at) => at + 32)].every((at) => taken.has(at)));
    assert.ok(
      [...taken].every((at) => hexAt(drawn, at) !== "#241a2b"),
      "the brush took the outline",
    );
    await assertBuildAgrees(studio, folder);
  },
);

job("a variant keeps its color's name when pixels are taken out of a ramp", async (studio) => {
  await studio.drop({ "ranger.png": DRAWN });
  await studio.clickPixel(...pointOf(HAIR[0]));
  await studio.type("Ramp name", "hair");
  await studio.type("Hex color", "#3a66c4");
  const name = await studio.field("Variant name").inputValue();
  await studio.choice("Remove");
  for (const at of [TROUSERS[0], HAIR[0] + 128]) await studio.brush([1, at >> 6], [14, at >> 6]);
  assert.match(name, /^blue/);
  assert.equal(await studio.field("Variant name").inputValue(), name);
});

job("merging the parts again leaves no map", async (studio) => {
  await studio.drop({ "ranger.png": DRAWN });
  const before = await studio.ramps();
  await studio.drop({ "ranger_hair.png": MASK });
  await studio.clickPixel(...pointOf(TROUSERS[0]));
  await studio.click("Take in hair");
  assert.deepEqual(await studio.ramps(), before);
  assert.doesNotMatch(textOf(unzip(await studio.download(/^Project/))), /mask/);
});

job("a copy, or one painted frame of it, gives what the command gives", async (studio, folder) => {
  const blond = pixels(BLOND);
  const frame = (rest) =>
    painted(64, 96, (x, y) =>
      (x < 16 && y < 24 ? blond : rest).subarray((y * 64 + x) * 4).subarray(0, 4),
    );
  await studio.drop({ "ranger.png": DRAWN });
  for (const copy of [BLOND, frame(drawn), frame(Buffer.alloc(blond.length))]) {
    const disk = folder({ "ranger.png": DRAWN, "copy.png": copy });
    disk.palswap("recolor", "ranger.png", "--like", "copy.png", "-o", "like.png");
    await studio.drop({ "ranger_blond.png": copy });
    assertSame(await studio.shown(), pixels(disk.read("like.png")));
    assertSame(
      pixels((await assertBuildAgrees(studio, folder))["ranger_blond.png"]),
      await studio.shown(),
    );
    assert.deepEqual(await studio.problems(), []);
    await studio.click("Undo");
  }
});

/** Two slots that hold one red, in a GIF of two pixels. */
const TWO_SLOTS = Buffer.from(
  "47494638396102000100800000cc3a42cc3a422c00000000020001000002024c0a003b",
  "hex",
);
const SETS = [
  [
    "a mask",
    { "ranger.png": DRAWN, "ranger_hair.png": MASK },
    'keep_unlisted = true\nramps.hair = { mask = "{stem}_hair.png", palettes.dye = "#e3b547" }\nramps.legs = ["#4f2b22", "#7d4529"]',
  ],
  [
    "a copy that splits a color",
    { "ranger.png": DRAWN, "b.png": BLOND },
    'keep_unlisted = true\nramps.hair = { colors = ["#4f2b22", "#7d4529", "#a86a38"], palettes.dye = { learn = "b.png" } }',
  ],
  [
    "slots",
    { "ranger.gif": TWO_SLOTS },
    'slots = true\nramps.hair = { colors = [0], palettes.dye = "#e3b547" }\nramps.legs = [1]',
  ],
  [
    "a layer",
    { "ranger.aseprite": undefined },
    `layers = ["Layer 1"]\nkeep_unlisted = true\nramps.hair = { colors = ${JSON.stringify(SHIRT)}, palettes.dye = "#e3b547" }`,
  ],
];

for (const [what, art, keys] of SETS) {
  job(
    `a set with ${what} opens, comes back as it was, and takes a new variant`,
    async (studio, folder) => {
      const [sprite] = Object.keys(art);
      const text = `version = 2\n[sets.ranger]\nsprites = "${sprite}"\nbake = "baked"\nformat = "png"\n${keys}\n`;
      const disk = folder({
        "palswap.toml": text,
        "plain.png": DRAWN,
        ...(art[sprite] ? art : {}),
      });
      if (!art[sprite]) disk.palswap("recolor", "plain.png", "--hue", "0.01", "-o", sprite);
      const files = { ...art, [sprite]: disk.read(sprite), "palswap.toml": text };
      disk.palswap("build");
      await studio.drop(files);
      await studio.showVariant("hair_dye");
      assertSame(await studio.shown(), pixels(disk.read("baked/ranger_hair_dye.png")));
      assert.equal(textOf(unzip(await studio.download(/^Project/))), text);

      await studio.click("Duplicate");
      await studio.showRamp("hair");
      await studio.type("Hex color", "#3a66c4");
      await studio.type("Variant name", "mine");
      disk.write(unzip(await studio.download(/^Project/))).palswap("build");
      assertSame(await studio.shown(), pixels(disk.read("baked/ranger_mine.png")));
      assertSame(await studio.shown(), pixels((await studio.download(/^Only/, "PNG")).bytes));
      assert.deepEqual(await studio.problems(), []);
    },
  );
}

job("marking the skin restores it in the variants, under their presets", async (studio) => {
  await studio.click("villager");
  await studio.click("Preset");
  await studio.click("night");
  const night = changes(pixels(VILLAGER), await studio.shown())[SHIRT[1]];
  await studio.showVariant((await studio.variants())[1]);
  await studio.click("Preset");
  await studio.page.getByRole("dialog").getByText("night", { exact: true }).click();
  await studio.showRamp("shirt");
  await studio.click("Mark as skin");
  assert.equal(await studio.field("Ramp name").inputValue(), "skin_2");
  await studio.click("Generate 8");
  for (const [name, png] of Object.entries(unzip(await studio.download(/^All variants/)))) {
    const shirt = changes(pixels(VILLAGER), pixels(png))[SHIRT[1]];
    assert.equal(shirt, name.includes("night") ? night : undefined, name);
  }
});

job("added art may be drawn in the color of a twin", async (studio, folder) => {
  await studio.drop({ "ranger.png": DRAWN });
  await studio.drop({ "ranger_hair.png": MASK });
  await studio.type("Hex color", "#3a66c4");
  const [name, blue] = [await studio.field("Variant name").inputValue(), await studio.shown()];
  const near = (x, y) => [
    0x7d + (x % 3) - 1,
    0x45 + (y % 3) - 1,
    0x29 + Math.floor(x / 3) - 1,
    255,
  ];
  await studio.choose("Add art", `${folder({ "near.png": painted(9, 9, near) }).path}/near.png`);
  const variants = await assertBuildAgrees(studio, folder);
  assertSame(pixels(variants[`near_${name}.png`]), await studio.shown());
  assertSame(pixels(variants[`ranger_${name}.png`]), blue);
});
