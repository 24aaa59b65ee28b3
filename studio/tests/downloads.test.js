// Whatever is downloaded is what the command makes, and what was on the screen.

import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { changes, GIF, pixels, SLIME, SMOOTH, VILLAGER, WEBP } from "./art.js";
import { assertBuildAgrees, assertSame, job, unzip } from "./support.js";

job("a downloaded project builds after a palette is added to it", async (studio, folder) => {
  await studio.drop({ "slime.png": SLIME });
  const files = unzip(await studio.download(/^Project/));
  const added = `${Buffer.from(files["palswap.toml"])}pale = { preset = "stone" }\n`;
  const project = folder({ ...files, "palswap.toml": Buffer.from(added) });
  project.palswap("build");
  assert.ok("slime_pale.png" in project.readAll("variants"));
  assert.match(`${project.readAll("palettes")["slime.tres"]}`, /"pale"/);
});

job("a drop and two clicks give a zip of eight different variants", async (studio, folder) => {
  await studio.drop({ "villager.png": VILLAGER });
  assertSame(await studio.shown(), pixels(VILLAGER));
  const zip = await assertBuildAgrees(studio, folder);

  const [, ...names] = await studio.variants();
  assert.deepEqual(
    Object.keys(zip),
    names.map((name) => `villager_${name}.png`),
  );
  const different = new Set(
    [VILLAGER, ...Object.values(zip)].map((png) => pixels(png).toString("hex")),
  );
  assert.equal(different.size, 1 + 8);
  for (const name of names) {
    await studio.showVariant(name);
    assertSame(await studio.shown(), pixels(zip[`villager_${name}.png`]), name);
  }
  const one = await studio.download(/^Only/);
  assert.equal(one.name, `villager_${names.at(-1)}.png`);
  assertSame(one.bytes, zip[one.name]);
});

job(
  "the Godot set and the texture are the ones that the command writes",
  async (studio, folder) => {
    await studio.click("villager");
    const files = unzip(await studio.download(/^Project/));
    const godot = { "project.godot": "config_version=5\n" };
    const sources = Object.entries(files).filter(([path]) =>
      /^(art\/.*png|palswap.toml)$/.test(path),
    );
    const bare = folder({ ...Object.fromEntries(sources), ...godot });
    bare.palswap("godot", ".");
    bare.palswap("build");
    const isBuilt = ([path]) => !/^palswap\.(lock|studio)/.test(path);
    for (const [path, bytes] of Object.entries(files).filter(isBuilt)) {
      const content = path.endsWith(".png") ? pixels : (same) => same;
      assertSame(content(bytes), content(bare.read(path)), path);
    }
    for (const path of [
      "palettes/villager.tres",
      "art/villager.png.import",
      "addons/palswap/plugin.cfg",
    ]) {
      assert.ok(files[path], path);
    }
    const texture = await studio.download(/^Palette texture/);
    assertSame(texture.bytes, files[`palettes/${texture.name}`]);

    const whole = folder({ ...files, ...godot });
    whole.palswap("build");
    whole.palswap("check");
  },
);

job("animations play, and keep their format or become sheets", async (studio, folder) => {
  await studio.drop({ "hero.gif": GIF });
  const first = await studio.shown();
  await studio.click("Play");
  await studio.page.waitForFunction(() => document.querySelector("[type=range]").value !== "1");
  await studio.click("Pause");
  const frames = new Set([first.toString("hex")]);
  for (const frame of ["1", "2", "3"]) {
    await studio.page.getByLabel("Frame", { exact: true }).fill(frame);
    await studio.settle();
    frames.add((await studio.shown()).toString("hex"));
  }
  assert.ok(frames.size > 1);

  const gifs = await assertBuildAgrees(studio, folder);
  assert.ok(Object.keys(gifs).every((name) => name.endsWith(".gif")));
  const sheet = await assertBuildAgrees(studio, folder, ["Sprite sheet with JSON", "sheet = true"]);
  assert.deepEqual(Object.keys(sheet), ["hero.png", "hero.json", "hero.pixi.json"]);

  const [aseprite] = Object.values(
    await assertBuildAgrees(studio, folder, ["Aseprite", 'format = "aseprite"']),
  );
  await studio.click("New");
  await studio.drop({ "hero.ase": aseprite });
  const layered = await assertBuildAgrees(studio, folder);
  assert.ok(Object.keys(layered).every((name) => name.endsWith(".aseprite")));
  assert.deepEqual(await studio.problems(), []);
});

job("the edges of smooth art follow, on screen as in the command", async (studio, folder) => {
  await studio.drop({ "disc.png": SMOOTH });
  assert.equal((await studio.ramps()).length, 3);
  await studio.clickPixel(31, 10);
  await studio.type("Hex color", "3a66c4");
  const changed = changes(pixels(SMOOTH), await studio.shown());
  assert.equal(changed["#289646"], "#3a66c4");
  assert.ok(Object.keys(changed).length > 20);
  assert.equal(changed["#d2323c"], undefined);
  const zip = await assertBuildAgrees(studio, folder);
  assertSame(await studio.shown(), pixels(zip[`disc_${(await studio.variants()).at(-1)}.png`]));
});

job("a folder shares its variants, and keeps its subfolders", async (studio, folder) => {
  const files = { "game/folk/villager.png": VILLAGER, "game/foes/[old] slime.png": SLIME };
  const disk = folder({ ...files, "game/notes.txt": "hello", "game/.cache/x.png": "no" });
  await studio.dropFromDisk(`${disk.path}/game`);
  assert.deepEqual(await studio.problems(), []);
  const names = Object.keys(await assertBuildAgrees(studio, folder));
  assert.equal(names.filter((name) => name.startsWith("foes/[old] slime_")).length, 8);
  assert.equal(names.filter((name) => name.startsWith("folk/villager_")).length, 8);

  const both = await studio.ramps();
  await studio.click("Remove villager.png");
  assert.ok((await studio.ramps()).length < both.length);
  await studio.click("New");
  await studio.choose("Choose a folder", `${disk.path}/game`);
  assert.deepEqual(await studio.ramps(), both);
});

job("a saved project opens as it was", async (studio) => {
  await studio.click("villager");
  await studio.click("Lock hair");
  await studio.click("Preset");
  await studio.click("night");
  await studio.drop({ "gb.hex": "0f380f\n306230\n8bac0f\n9bbc0f\n" });
  await studio.type("Variant name", 'My "best" one');
  const [names, project] = [await studio.variants(), await studio.download(/^Project/)];
  const variants = unzip(await studio.download(/^All variants/));

  await studio.click("New");
  await studio.drop({ [project.name]: project.bytes });
  assert.deepEqual(await studio.variants(), names);
  assert.deepEqual(unzip(await studio.download(/^All variants/)), variants);
  const text = (zip) => Buffer.from(unzip(zip)["palswap.toml"]).toString();
  assert.equal(text(await studio.download(/^Project/)), text(project));
});

job("a project that the command started opens with its colors", async (studio, folder) => {
  const project = folder({ "slime.png": SLIME });
  project.palswap("init", "slime.png", "--bake");
  project.palswap("build");
  await studio.drop({ "game.zip": zipSync(project.readAll(".")) });
  for (const name of ["variant_2", "night"]) {
    await studio.showVariant(name);
    assertSame(await studio.shown(), pixels(project.read(`baked/slime_${name}.png`)), name);
  }
});

job("a reopened project generates variants that it does not have yet", async (studio) => {
  await studio.drop({ "slime.png": SLIME });
  await studio.showVariant((await studio.variants())[1]);
  for (let deleted = 0; deleted < 4; deleted++) await studio.click("Delete");
  const project = await studio.download(/^Project/);
  await studio.click("New");
  await studio.drop({ [project.name]: project.bytes });
  await studio.click("Generate 8");
  const files = Object.values(unzip(await studio.download(/^All variants/)));
  assert.equal(new Set(files.map((png) => pixels(png).toString("hex"))).size, 4 + 8);
});

job("an animated WebP stays animated, and Godot gets a GIF's frames", async (studio, folder) => {
  await studio.drop({ "blink.webp": WEBP });
  const animations = Object.entries(await assertBuildAgrees(studio, folder));
  assert.ok(animations.length > 0);
  for (const [name, bytes] of animations) {
    assert.ok(name.endsWith(".apng") && Buffer.from(bytes).includes("acTL"), name);
  }

  await studio.click("New");
  await studio.drop({ "hero.gif": GIF });
  const project = unzip(await studio.download(/^Project/));
  assertSame(pixels(project["art/hero.gif.png"]), pixels(SLIME));
  assert.ok(project["art/hero.gif.png.import"]);
});
