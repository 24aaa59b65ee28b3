// It does what the artist meant.

import assert from "node:assert/strict";
import { zipSync } from "fflate";
import {
  changes,
  dyed,
  hexAt,
  levels,
  painted,
  pixels,
  placeOf,
  SHIRT,
  SLIME,
  VILLAGER,
} from "./art.js";
import { job, unzip } from "./support.js";

const DRAWN = pixels(VILLAGER);
const changed = async (studio) => changes(DRAWN, await studio.shown());
const rampName = (studio) => studio.field("Ramp name").inputValue();
const CLEAR = [0, 0, 0, 0];
const GAME_BOY = "0f380f\n306230\n8bac0f\n9bbc0f\n";
const disc = (radius, inner, outer) =>
  painted(16, 16, (x, y) =>
    Math.hypot(x - 7.5, y - 7.5) > radius ? CLEAR : levels(y < 8 ? inner : outer),
  );

job(
  "another character of the same size is art, also among other files, and varies",
  async (studio) => {
    await studio.drop({ "orb.png": disc(7, "#cc3a42", "#8a2138") });
    await studio.click("Preset");
    await studio.click("night");
    const imp = disc(6, "#4fb84f", "#2a7a45");
    await studio.drop({ "imp.png": imp, "gb.hex": GAME_BOY });
    await studio.click(/^Add to orb/);
    const imps = Object.entries(unzip(await studio.download(/^All variants/))).filter(([name]) =>
      name.startsWith("imp"),
    );
    assert.equal(
      new Set([imp, ...imps.map((it) => it[1])].map((png) => pixels(png).toString("hex"))).size,
      1 + 10,
    );
  },
);

job("a redraw in new colors can replace its sprite", async (studio) => {
  await studio.drop({ "orb.png": disc(7, "#cc3a42", "#8a2138") });
  await studio.drop({ "orb.png": disc(5, "#4fb84f", "#2a7a45") });
  await studio.click(/^Replace/);
  assert.deepEqual(await studio.shown(), pixels(disc(5, "#4fb84f", "#2a7a45")));
  assert.equal(await studio.page.locator(".sprite").count(), 0);
});

job("a name that nobody typed follows the color", async (studio) => {
  await studio.click("villager");
  await studio.showRamp("shirt");
  const name = () => studio.field("Variant name").inputValue();
  await studio.type("Hex color", "#d03a40");
  assert.match(await name(), /^red/);
  await studio.type("Hex color", "#3a66c4");
  assert.match(await name(), /^blue/);
  await studio.type("Variant name", "red guard");
  await studio.type("Hex color", "#2e8b57");
  assert.equal(await name(), "red guard");
});

job("Split stays on the ramp that was chosen at opening", async (studio) => {
  await studio.click("villager");
  await studio.click("Split");
  await studio.type("Hex color", "#3a66c4");
  assert.deepEqual(Object.keys(await changed(studio)).sort(), SHIRT.slice(1));
});

job("Delete removes the tile that has the focus", async (studio) => {
  await studio.click("slime");
  await studio.showVariant((await studio.variants())[1]);
  await studio.press("g");
  const [focused, names] = [
    await studio.page.locator(".tile:focus").textContent(),
    await studio.variants(),
  ];
  await studio.press("Delete");
  assert.deepEqual(
    await studio.variants(),
    names.filter((name) => name !== focused),
  );
});

job("the chips to mix stay where they are", async (studio) => {
  await studio.click("slime");
  await studio.showVariant((await studio.variants())[2]);
  const chips = studio.page
    .getByRole("toolbar", { name: "Mix from your variants" })
    .locator("button");
  const before = await chips.evaluateAll((all) => all.map((chip) => chip.innerHTML));
  await chips.nth(5).click();
  await studio.settle();
  assert.deepEqual(await chips.evaluateAll((all) => all.map((chip) => chip.innerHTML)), before);
});

job("small moves of the picker keep painted shading, and are one step", async (studio) => {
  await studio.click("villager");
  await studio.clickPixel(...placeOf(VILLAGER, SHIRT[2]));
  await studio.choice("One shade");
  await studio.type("Hex color", "#b0f0c0");
  await studio.choice("Whole ramp");
  await studio.clickPixel(...placeOf(VILLAGER, SHIRT[1]));
  await studio.page.getByRole("slider", { name: "Color" }).focus();
  await studio.press("ArrowUp", "ArrowDown", "ArrowLeft");
  const now = await changed(studio);
  const [red, green] = levels(now[SHIRT[2]]);
  assert.ok(now[SHIRT[1]] && green > red + 30, `the highlight is ${now[SHIRT[2]]}`);
  await studio.click("Undo");
  assert.deepEqual(await changed(studio), { [SHIRT[2]]: "#b0f0c0" });
});

job(
  "a fit leaves the crowd, and after Fit all the crowd has only the palette",
  async (studio, folder) => {
    await studio.click("villager");
    await studio.drop({ "gb.hex": GAME_BOY });
    await studio.showVariant((await studio.variants())[1]);
    await studio.click("Fit");
    assert.equal(await studio.button("Mix into crowds").getAttribute("aria-pressed"), "false");
    await studio.click("Fit all");
    const isFitted = (rgba) =>
      Array.from({ length: rgba.length / 4 }).every(
        (_, at) => !rgba[at * 4 + 3] || GAME_BOY.includes(hexAt(rgba, at).slice(1)),
      );
    await studio.choice("Crowd");
    await studio.button("Keep look 1 as a variant").waitFor();
    for (const place of [1, 2, 3])
      assert.ok(isFitted(await studio.shown(`.members :nth-child(${place}) canvas`)));
    const disk = folder(unzip(await studio.download(/^Project/)));
    disk.palswap("apply", "--deal", "6", "-o", "dealt");
    assert.ok(
      Object.entries(disk.readAll("dealt")).every(
        ([name, png]) => name[0] === "." || isFitted(pixels(png)),
      ),
    );
  },
);

job("a folder with too many colors in all gets one message", async (studio) => {
  const file = (number) => [
    `${number}.png`,
    painted(18, 18, (x, y) => [(x >> 1) * 28, (y >> 1) * 28, number * 9, 255]),
  ];
  await studio.drop({
    "all.zip": zipSync(Object.fromEntries(Array.from({ length: 20 }, (_, number) => file(number)))),
  });
  const problems = await studio.problems();
  assert.ok(
    problems.length === 1 && /^8 files left out.*together/.test(problems[0]),
    `${problems}`,
  );
});

job("notices stand side by side, and an error goes once something works", async (studio) => {
  await studio.click("slime");
  await studio.type("Hex color", "greenish");
  assert.equal((await studio.problems()).length, 1);
  await studio.drop({ "a.hex": GAME_BOY, "b.hex": GAME_BOY });
  assert.deepEqual(await studio.problems(), []);
  assert.equal(await studio.page.locator(".notice").count(), 2);
});

job("Compare shows a variant, and the wheel cannot lose the art", async (studio) => {
  await studio.click("villager");
  await studio.click("Compare");
  assert.notDeepEqual(await changed(studio), {});
  await studio.click("Compare");
  const view = await studio.page.locator(".view").boundingBox();
  await studio.page.mouse.move(view.x + 4, view.y + 4);
  for (let turn = 0; turn < 8; turn++) await studio.page.mouse.wheel(0, -100);
  await studio.settle();
  const art = await studio.page.locator("canvas.art").boundingBox();
  assert.ok(art.x < view.x + view.width && art.y < view.y + view.height);
});

job("a double click removes or keeps one thing", async (studio) => {
  await studio.drop({ "a.png": SLIME, "b.png": SLIME, "c.png": SLIME });
  await studio.showVariant((await studio.variants())[1]);
  for (const name of ["Delete", "Remove a.png"]) await studio.button(name).dblclick({ delay: 60 });
  await studio.settle();
  assert.deepEqual(
    [(await studio.variants()).length, await studio.page.locator(".sprite").count()],
    [8, 2],
  );
  await studio.choice("Crowd");
  await studio.button("Keep look 2 as a variant").dblclick();
  await studio.settle();
  assert.equal((await studio.variants()).length, 9);
});

job("the file input is on the page while it asks", async (studio) => {
  const asked = studio.page.waitForEvent("filechooser");
  await studio.button("Choose files").click();
  assert.ok(await (await asked).element().evaluate((input) => input.isConnected));
});

job(
  "on a small phone the art, the picker and Undo are in sight together",
  async (studio) => {
    const { page } = studio;
    const assertInSight = async (locator) => {
      const box = await locator.boundingBox();
      assert.ok(
        box.x >= 0 && box.y >= 0 && box.x + box.width <= 320 && box.y + box.height <= 568,
        `${locator}`,
      );
      const isOnTop = (own, [x, y]) => own.contains(own.getRootNode().elementFromPoint(x, y));
      assert.ok(
        await locator.evaluate(isOnTop, [box.x + box.width / 2, box.y + box.height / 2]),
        `${locator}`,
      );
    };
    await studio.drop({ "crowd.zip": dyed(VILLAGER, 2) });
    await studio.clickPixel(7, 21);
    await page
      .locator(".ramps")
      .evaluate((list) => scrollBy(0, list.getBoundingClientRect().bottom - 560));
    await assertInSight(page.locator(".ramp[aria-current=true]"));
    await page.evaluate(() => scrollTo(0, 0));
    await studio.clickPixel(...placeOf(VILLAGER, SHIRT[1]));
    assert.equal(await rampName(studio), "shirt");
    for (const locator of [
      page.locator(".view"),
      page.getByRole("slider", { name: "Hue" }),
      studio.button("Undo"),
    ]) {
      await assertInSight(locator);
    }
    await studio.showVariant("dye_1");
    await studio.type("Variant name", "w".repeat(60));
    await assertInSight(studio.button("Undo"));
    await studio.click("Preset");
    for (const locator of [page.getByRole("dialog").getByRole("heading"), studio.button("Close")])
      await assertInSight(locator);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 568 }, hasTouch: true },
);
