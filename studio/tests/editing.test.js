import assert from "node:assert/strict";
import { changes, hexAt, own, painted, pixels, placeOf, SHIRT, SLIME, VILLAGER } from "./art.js";
import { assertSame, job, unzip } from "./support.js";

const DRAWN = pixels(VILLAGER);
const changed = async (studio) => changes(DRAWN, await studio.shown());
const changedColors = async (studio) => Object.keys(await changed(studio)).sort();

job(
  "a click picks a ramp, which follows a drag and is shaded as the command does",
  async (studio, folder) => {
    await studio.click("villager");
    const [x, y] = placeOf(VILLAGER, SHIRT[0]);
    await studio.clickPixel(x, y);
    assert.equal(await studio.page.getByLabel("Ramp name").inputValue(), "shirt");
    assert.ok((await studio.shown("canvas.outline")).some((level) => level > 0));

    const seen = new Set();
    for (const [step, part] of [0.3, 0.5, 0.7].entries()) {
      await studio.dragColor(part, 0.5, { isHeld: step > 0 });
      await studio.settle();
      assert.deepEqual(await changedColors(studio), SHIRT);
      seen.add((await changed(studio))[SHIRT[0]]);
    }
    await studio.page.mouse.up();
    await studio.settle();
    assert.equal(seen.size, 3);
    assert.equal((await studio.variants()).length, 1 + 8 + 1);

    const disk = folder({ "villager.png": VILLAGER });
    const to = hexAt(await studio.shown(), y * 64 + x);
    disk.palswap("recolor", "villager.png", "--from", SHIRT[0], "--to", to, "-o", "new.png");
    assertSame(await studio.shown(), pixels(disk.read("new.png")));

    await studio.click("Undo");
    assertSame(await studio.shown(), DRAWN);
    assert.equal((await studio.variants()).length, 1 + 8);
  },
);

job("one shade changes alone, and the original can be seen beside it", async (studio) => {
  await studio.click("villager");
  await studio.clickPixel(...placeOf(VILLAGER, SHIRT[2]));
  await studio.page.getByLabel("One shade").check();
  await studio.type("Hex color", "0F8");
  assert.deepEqual(await changed(studio), { [SHIRT[2]]: "#00ff88" });
  await studio.press("Control+z");
  assert.deepEqual(await changed(studio), {});
  await studio.press("Control+y");
  await studio.type("Hex color", "greenish");
  assert.match((await studio.problems())[0], /greenish/);

  await studio.click("Compare");
  assertSame(await studio.shown(".view:first-child canvas.art"), DRAWN);
  assert.deepEqual(await changed(studio), { [SHIRT[2]]: "#00ff88" });
  for (let step = 0; step < 3; step++) await studio.click("Zoom in");
  const zoomed = await studio.shown();
  assert.ok(zoomed.length < DRAWN.length);
  await studio.page.mouse.move(700, 300);
  await studio.page.mouse.down();
  await studio.page.mouse.move(640, 220, { steps: 3 });
  await studio.page.mouse.up();
  await studio.settle();
  assert.ok(!zoomed.equals(await studio.shown()));
  await studio.click("Fit to view");
  assert.equal((await studio.shown()).length, DRAWN.length);
});

job("every change is one step to undo and redo", async (studio) => {
  await studio.click("villager");
  const state = async () => ({
    ramps: await studio.page
      .locator(".ramps")
      .innerHTML()
      .then((html) => html.match(/>[\w ]+<|<span data|aria-pressed="\w+"/g)),
    variants: await studio.variants(),
  });
  const [, first] = await studio.variants();
  await studio.showVariant(first);
  await studio.showRamp("shirt");
  const steps = [
    () => studio.type("Ramp name", "tunic"),
    () => studio.click("Split"),
    () => studio.click("Take in pants"),
    () => studio.click("Take in tunic"),
    () => studio.click("Lock hair"),
    () => studio.type("Variant name", "guard"),
    () => studio.click("Duplicate"),
    () => studio.click("Move later"),
    () =>
      studio
        .button("guard_2")
        .dragTo(studio.button("original"))
        .then(() => studio.settle()),
    () => studio.click("Delete"),
    () => studio.click("Generate 8"),
  ];
  const states = [await state()];
  for (const step of steps) {
    await step();
    assert.notDeepEqual(await state(), states.at(-1), `${step}`);
    states.push(await state());
  }
  assert.deepEqual(states[7].variants.slice(1, 3), ["guard", "guard_2"]);
  assert.equal(states[8].variants[3], "guard_2");
  assert.equal(states[9].variants[1], "guard_2");
  for (const expected of states.slice(0, -1).reverse()) {
    await studio.press("Control+z");
    assert.deepEqual(await state(), expected);
  }
  for (const expected of states.slice(1)) {
    await studio.press("Control+Shift+z");
    assert.deepEqual(await state(), expected);
  }
});

job("split shades part ways, merged ones go together, and locked ones stay", async (studio) => {
  await studio.click("villager");
  await studio.showRamp("shirt");
  await studio.click("Split");
  await studio.type("Hex color", "#3a66c4");
  assert.deepEqual(await changedColors(studio), SHIRT.slice(1));
  await studio.showRamp("shirt");
  await studio.click(/^Take in red/);
  await studio.type("Hex color", "#2e8b57");
  assert.deepEqual(await changedColors(studio), SHIRT);

  await studio.click("Lock shirt");
  assert.deepEqual(await changedColors(studio), []);
  await studio.click("Generate 8");
  for (const png of Object.values(unzip(await studio.download(/^All variants/)))) {
    assert.equal(changes(DRAWN, pixels(png))[SHIRT[1]], undefined);
  }
});

job("presets, fits, copies and palette textures become variants", async (studio, folder) => {
  const master = "1a1c2c\n5d275d\nb13e53\nef7d57\nffcd75\n38b764\n257179\nf4f4f4\n";
  const disk = folder({ "slime.png": SLIME, "sweet.hex": master });
  const recolored = (...flags) => {
    disk.palswap("recolor", "slime.png", ...flags, "-o", "new.png", "--force");
    return disk.read("new.png");
  };
  await studio.choose("Choose files", `${disk.path}/slime.png`);
  for (const lock of await studio.page.locator(".ramps [aria-pressed=true]").all())
    await lock.click();

  await studio.click("Preset");
  await studio.click("frozen");
  assertSame(await studio.shown(), pixels(recolored("--preset", "frozen")));

  await studio.showVariant("original");
  await studio.drop({ "sweet.hex": master });
  assertSame(await studio.shown(), pixels(recolored("--fit", "sweet.hex")));
  await studio.click("Fit all");
  for (const png of Object.values(unzip(await studio.download(/^All variants/)))) {
    const colors = Object.values(changes(pixels(SLIME), pixels(png)));
    assert.ok(colors.length > 0 && colors.every((color) => master.includes(color.slice(1))));
  }

  const copy = recolored("--hue", "150");
  await studio.drop({ "slime_berry.png": copy }, "paste");
  assert.equal((await studio.variants()).at(-1), "berry");
  assertSame(await studio.shown(), pixels(copy));

  const before = (await studio.variants()).length;
  await studio.drop({ "colors.png": own("addons/palswap/example/slime_palettes.png") });
  assert.equal((await studio.variants()).length, before + 8);
  assert.deepEqual(await studio.problems(), []);
});

job(
  "unrelated art starts anew, joins the work or lends its colors, as the artist says",
  async (studio) => {
    await studio.click("villager");
    const ramps = await studio.ramps();
    await studio.drop({ "slime.png": SLIME });
    await studio.click(/^Use as a palette/);
    const shirt = (await changed(studio))[SHIRT[1]];
    assert.ok(pixels(SLIME).includes(`${shirt.slice(1)}ff`, "hex"), `the slime has no ${shirt}`);
    await studio.click("Undo");
    await studio.drop({ "villager.png": SLIME });
    await studio.click(/^Add to villager/);
    assert.deepEqual((await studio.ramps()).slice(0, ramps.length), ramps);
    assertSame(await studio.shown(), pixels(SLIME));
    await studio.click("Undo");
    await studio.drop({ "slime.png": SLIME });
    await studio.click(/^Start anew/);
    assert.ok(!(await studio.ramps()).includes("shirt"));
    assert.equal((await studio.variants()).length, 1 + 8);
    await studio.click("Undo");
    assert.deepEqual(await studio.ramps(), ramps);
  },
);

job("a new version of a sprite keeps the variants, and its new shade swaps", async (studio) => {
  const shades = [
    [138, 33, 56, 255],
    [204, 58, 66, 255],
    [242, 112, 94, 255],
  ];
  const stripes = (count) =>
    painted(12, 12, (x, y) => (y < 2 ? [0, 0, 0, 0] : shades[(x >> 2) % count]));
  await studio.drop({ "flag.png": stripes(2) });
  const names = await studio.variants();
  await studio.drop({ "flag.png": stripes(3) });
  await studio.click(/^Replace/);
  assert.deepEqual(await studio.variants(), names);
  await studio.showVariant(names[1]);
  assert.deepEqual(Object.keys(changes(pixels(stripes(3)), await studio.shown())), SHIRT);

  shades.reverse();
  await studio.drop({ "flag.png": stripes(3) });
  assert.equal((await studio.variants()).length, names.length + 1, "a recolored copy is a variant");
  assertSame(await studio.shown(), pixels(stripes(3)));
});

job(
  "ramps mix into looks, and the crowd is the one that the command deals",
  async (studio, folder) => {
    await studio.click("villager");
    const [, first] = await studio.variants();
    await studio.showVariant(first);
    const shirt = (await changed(studio))[SHIRT[1]];
    await studio.showVariant("original");
    await studio.showRamp("shirt");
    await studio.click(`Take shirt from ${first}`);
    assert.deepEqual(await changedColors(studio), SHIRT);
    assert.equal((await changed(studio))[SHIRT[1]], shirt);
    await studio.click("Preset");
    await studio.click("flash");

    const project = folder(unzip(await studio.download(/^Project/)));
    const text = project.read("palswap.toml").toString();
    project.write({ "palswap.toml": text.replace(/^combinations.*/m, "deal = 3") });
    project.palswap("build");
    const dealt = Object.entries(project.readAll("variants")).sort();
    assert.equal(dealt.length, 3);

    await studio.page.getByLabel("Crowd", { exact: true }).check();
    await studio.click("Keep look 3 as a variant");
    await studio.page.getByLabel("Art", { exact: true }).check();
    await studio.settle();
    assertSame(await studio.shown(), pixels(dealt[2][1]));
  },
);

job("variants differ at a glance, also where the art is nearly all gray", async (studio) => {
  const armor = (x) => [70 + x * 50, 70 + x * 50, 76 + x * 50, 255];
  const gem = [220, 40, 60, 255];
  const knight = painted(24, 24, (x, y) => (x < 3 && y < 3 ? gem : armor(x >> 3)));
  await studio.drop({ "knight.png": knight });
  const zip = unzip(await studio.download(/^All variants/));
  const armors = [knight, ...Object.values(zip)].map((png) => hexAt(pixels(png), 12));
  assert.equal(new Set(armors).size, 1 + 8);
});

job("a thumbnail is one figure of a tight sheet, and not its flash", async (studio) => {
  const color = (x, y) => {
    const fromMiddle = Math.hypot((x % 16) - 7.5, (y % 16) - 7.5);
    if (fromMiddle > 7.6) return [0, 0, 0, 0];
    if (fromMiddle > 6.4) return [10, 10, 20, 255];
    return x < 16 ? [255, 255, 255, 255] : [40 + (y & 12) * 10, 60, 70, 255];
  };
  await studio.drop({ "balls.png": painted(64, 32, color) });
  const second = painted(16, 16, (x, y) => color(x + 16, y));
  assertSame(await studio.shown(".tile:first-child canvas"), pixels(second));
});

job("a solid background stays, and the art on it has its usual ramps", async (studio) => {
  const KEY = [255, 0, 255, 255];
  const isEmpty = (at) => DRAWN[at * 4 + 3] === 0;
  const keyed = painted(64, 96, (x, y) => {
    const at = y * 64 + x;
    return isEmpty(at) ? KEY : DRAWN.subarray(at * 4, at * 4 + 4);
  });
  await studio.drop({ "keyed.png": keyed });
  const ramps = await studio.ramps();
  for (const name of ["skin", "outline", "background"]) assert.ok(ramps.includes(name), name);
  for (const name of (await studio.variants()).slice(1)) {
    await studio.showVariant(name);
    const colors = Object.keys(changes(pixels(keyed), await studio.shown()));
    assert.ok(colors.length > 0 && !colors.includes("#ff00ff"), name);
  }
});
