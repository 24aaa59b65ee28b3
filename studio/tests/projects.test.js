// A project comes back as it went in, but for what was changed in the studio.

import assert from "node:assert/strict";
import { changes, own, pixels, SHIRT, SLIME, VILLAGER } from "./art.js";
import { assertSame, job, textOf, unzip } from "./support.js";

const HANDWRITTEN = `# My game.
version = 2
output = "made/colors"

[sets.villager] # the folk
sprites = ["folk/*.png"]
keep = ["#241a2b", "#5c3d33"]
manifest = true
bake = "baked"
looks.guard = { shirt = "ocean", hair = "blond" }
ramps.pants = ["#2a3563", "#41568f"]

[sets.villager.ramps.hair]
colors = ["#4f2b22", "#7d4529", "#a86a38"]
# Fair.
palettes.blond = ["#b07c2c", "#e3b547", "#fbe68a"] # by eye
palettes.ash = { from = "blond", chroma = 0.3 }

[sets.villager.ramps.shirt]
colors = ["#8a2138", "#cc3a42", "#f2705e"]
cycle = { rate = 3 }
palettes.ocean = "#3a66c4"
palettes.dye = { generate = 3 }

[sets.villager.palettes]
sailor = { ramps = { hair = "blond", shirt = "ocean" } }
night = { preset = "night" }
iron = { file = "iron.hex", ramps.pants = {} }

[sets.slime]
sprites = "slime.png"
colors = ["#17382f", "#2a7a45", "#4fb84f", "#9fe06a", "#f2ffd9"]
palettes.lava = "#ee5a35"
`;
const FILES = {
  "palswap.toml": HANDWRITTEN,
  "folk/villager.png": VILLAGER,
  "slime.png": SLIME,
  "iron.hex": "111111\n222222\n333333\n444444\n555555\n666666\n777777\n888888\n",
};

const project = async (studio) => unzip(await studio.download(/^Project/));
const lostLines = (files) =>
  HANDWRITTEN.split("\n").filter((line) => !textOf(files).includes(line));

async function reopen(studio, files) {
  await studio.click("New");
  await studio.drop(
    Object.fromEntries(
      Object.entries(files).filter(([path]) => !/^addons|import$|journal$|tres$/.test(path)),
    ),
  );
}

/** The download builds, and opens again with the same variants in the same colors. */
async function assertRoundTrip(studio, folder) {
  const [files, variants] = [await project(studio), unzip(await studio.download(/^All variants/))];
  assert.deepEqual(await studio.problems(), []);
  folder(files).palswap("build");
  await reopen(studio, files);
  assert.deepEqual(unzip(await studio.download(/^All variants/)), variants);
  assert.equal(textOf(await project(studio)), textOf(files));
  return files;
}

for (const [kind, text] of [
  ["as it is", HANDWRITTEN],
  ["with Windows lines", HANDWRITTEN.replaceAll("\n", "\r\n")],
]) {
  job(
    `a project that is not touched comes back ${kind}, with all that it reads`,
    async (studio) => {
      await studio.drop({ ...FILES, "palswap.toml": text });
      const files = await project(studio);
      assert.equal(textOf(files), text);
      for (const path of Object.keys(FILES).slice(1)) assertSame(files[path], FILES[path], path);
      assert.ok(files["made/colors/villager.tres"]);
    },
  );
}

const EDITS = [
  ["a new variant", [], (studio) => studio.click("Generate 8")],
  [
    "a palette that another builds on",
    [/^palettes.blond/, /^palettes.ash/, /^sailor/],
    async (studio) => {
      await studio.showVariant("hair_blond");
      await studio.showRamp("hair");
      await studio.type("Hex color", "#d15a22");
    },
    /# Fair.\npalettes.blond = \[.*#d15a22.*# by eye/,
  ],
  [
    "one of several that are generated",
    [/^palettes.dye/],
    async (studio) => {
      await studio.showVariant("shirt_dye_2");
      await studio.click("Delete");
    },
    /palettes.dye_1 = .*\npalettes.dye_3 = /,
  ],
  [
    "a palette that a look has",
    [/^looks/, /^palettes.ocean/, /^sailor/],
    async (studio) => {
      await studio.showVariant("shirt_ocean");
      await studio.click("Delete");
    },
  ],
  [
    "the names",
    [/^\[sets.villager/, /^looks/, /^sailor/, /^night/],
    async (studio) => {
      await studio.showVariant("night");
      await studio.type("Variant name", "dark");
      await studio.showRamp("shirt");
      await studio.type("Ramp name", "tunic");
      await studio.type("Project name", "folk");
    },
    /guard = { tunic = "ocean".*dark = { preset = "night" }/s,
  ],
  [
    "the grouping",
    [/^colors = \["#8a/, /^palettes.(ocean|dye)/, /^sailor/, /^iron/, /^looks/],
    async (studio) => {
      await studio.showRamp("shirt");
      await studio.click("Split");
    },
  ],
  ["a lock", [/^ramps.pants/], (studio) => studio.click("Lock pants"), /pants = .*original/],
];

for (const [what, mayChange, change, expected = /./] of EDITS) {
  job(`a change to ${what} leaves the rest of a project's text alone`, async (studio, folder) => {
    await studio.drop(FILES);
    await change(studio);
    const files = await assertRoundTrip(studio, folder);
    const lost = lostLines(files).filter((line) => !mayChange.some((own) => own.test(line)));
    assert.deepEqual(lost, [], textOf(files));
    assert.match(textOf(files), expected);
    assert.notEqual(textOf(files), HANDWRITTEN);
  });
}

job("what is added to a download stays in the next", async (studio) => {
  await studio.click("villager");
  const files = await project(studio);
  const added = '$&\ncycle = { rate = 3 } # shimmer\npalettes.ocean = "#3a66c4"';
  const text = textOf(files).replace(/colors = \["#8a2138.*/, added);
  await reopen(studio, { ...files, "palswap.toml": text });
  assert.equal(textOf(await project(studio)), text);
  await studio.showVariant("shirt_ocean");
  assert.equal(changes(pixels(VILLAGER), await studio.shown())[SHIRT[1]], "#3a66c4");
});

job(
  "locks, the colors under them, the palette and what is mixed survive the trip",
  async (studio, folder) => {
    await studio.click("villager");
    const [, first, second] = await studio.variants();
    await studio.showVariant(first);
    const shown = await studio.shown();
    await studio.click("Mix into crowds");
    await studio.click("Lock shirt");
    await studio.showVariant(second);
    await studio.drop({ "gb.hex": "0f380f\n306230\n8bac0f\n9bbc0f\n" });
    await assertRoundTrip(studio, folder);

    await studio.showVariant(first);
    assert.equal(await studio.button("Mix into crowds").getAttribute("aria-pressed"), "false");
    assert.equal(await studio.button("Lock shirt").getAttribute("aria-pressed"), "true");
    await studio.click("Lock shirt");
    assertSame(await studio.shown(), shown);
    assert.equal(
      await studio.page.getByRole("toolbar", { name: "gb" }).locator("button").count(),
      4,
    );
  },
);

job(
  "a newer download builds over an older one, and has no format of its own",
  async (studio, folder) => {
    await studio.click("villager");
    const older = await project(studio);
    const disk = folder({ ...older, "project.godot": "config_version=5\n" });
    disk.palswap("build");
    assert.equal(textOf(unzip(await studio.download(/^Project/, "GIF"))), textOf(older));

    const [, first] = await studio.variants();
    await studio.showVariant(first);
    await studio.type("Variant name", "mine");
    for (const color of ["#3a66c4", "#2e8b57"]) {
      await studio.type("Hex color", color);
      disk.write(await project(studio)).palswap("build");
      disk.palswap("check");
      assertSame(pixels(disk.read("variants/villager_mine.png")), await studio.shown());
    }
    assert.ok(!(`villager_${first}.png` in disk.readAll("variants")));
  },
);

job("a project of the first version keeps it, and its colors", async (studio, folder) => {
  const text = `version = 1\n[sets.slime]\nsprites = "slime.png"\nbake = "baked"\nfit = "p.hex"
ramps.body = { colors = ["#17382f", "#2a7a45", "#4fb84f", "#9fe06a", "#f2ffd9"], palettes.lava = "#ee5a35" }\n`;
  const files = {
    "palswap.toml": text,
    "slime.png": own("examples/slime.png"),
    "p.hex": "300000\n802010\ne05030\nffa060\nfff0d0",
  };
  await studio.drop(files);
  await studio.click("Generate 8");
  assert.match(textOf(await assertRoundTrip(studio, folder)), /^version = 1.*lava = "#ee5a35"/s);
});
