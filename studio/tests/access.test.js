import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { changes, dyed, pixels, VILLAGER } from "./art.js";
import { PAGE } from "./page.js";
import { job, unzip } from "./support.js";

test("the page is under 2 MB", () => {
  assert.ok(statSync(PAGE).size < 2_000_000);
});

async function tabTo(studio, locator) {
  for (let stop = 0; stop < 80; stop++) {
    if (await locator.evaluate((element) => element.matches(":focus"))) return studio.settle();
    await studio.page.keyboard.press("Tab");
  }
  assert.fail(`Tab never comes to ${locator}`);
}

job("a whole job takes only the keyboard", async (studio) => {
  const { page } = studio;
  await tabTo(studio, studio.button("villager"));
  await studio.press("Enter");
  await tabTo(studio, page.getByRole("application"));
  await studio.press("Shift+ArrowLeft", "Shift+ArrowUp", "Enter");
  const picked = (await page.locator(".readout").textContent()).match(/#\w{6}/)[0];
  await tabTo(studio, page.getByRole("slider", { name: "Hue" }));
  await studio.press("PageDown", "PageDown");
  assert.ok(picked in changes(pixels(VILLAGER), await studio.shown()));

  const names = await studio.variants();
  await tabTo(studio, page.locator(".tile[aria-current=true]"));
  await studio.press("Shift+ArrowLeft", "ArrowLeft", "Delete");
  assert.deepEqual(await studio.variants(), [...names.slice(0, -3), names.at(-1), names.at(-2)]);

  await tabTo(studio, studio.button("Download"));
  await studio.press("Enter");
  const started = page.waitForEvent("download");
  await studio.press("Enter");
  const bytes = readFileSync(await (await started).path());
  assert.equal(Object.keys(unzip({ bytes })).length, 8);
  assert.ok(await studio.button("Download").evaluate((button) => button.matches(":focus")));
});

job(
  "a long gallery holds only what is near, and keys and scrolling reach the rest",
  async (studio) => {
    const { page } = studio;
    const chosen = page.locator(".tile[aria-current=true]");
    await studio.drop({ "crowd.zip": dyed(VILLAGER, 300) });
    for (const width of [1280, 800, 360]) {
      await page.setViewportSize({ width, height: 900 });
      await chosen.focus();
      await studio.press("End", "ArrowLeft");
      assert.equal(await chosen.textContent(), "dye_299");
      const box = await chosen.boundingBox();
      assert.ok(box.x + box.width <= width && box.y + box.height <= 900, "it is out of sight");

      await page
        .getByRole("toolbar", { name: "Variants", exact: true })
        .evaluate((list) => list.scrollTo(list.scrollWidth / 2, list.scrollHeight / 2));
      await studio.showVariant("dye_160");
      assert.ok((await studio.variants()).length < 150);
    }
    await studio.click("More to mix");
    await studio.button("Take shirt from dye_20").waitFor();
  },
);

for (const [name, viewport, colorScheme] of [
  ["desktop", { width: 1440, height: 900 }, "light"],
  ["tablet", { width: 820, height: 1180 }, "dark"],
  ["phone", { width: 360, height: 740 }, "dark"],
]) {
  const check = async (studio) => {
    const { page } = studio;
    await page.evaluate(
      readFileSync(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8"),
    );
    const audit = async () => {
      const { violations } = await page.evaluate(() =>
        globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa"] }),
      );
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    };
    await audit();
    await studio.button("villager").tap();
    await studio.settle();
    await page.getByRole("slider", { name: "Hue" }).tap();
    await studio.settle();
    assert.equal((await studio.variants()).length, 1 + 8 + 1);
    const hue = page.getByRole("slider", { name: "Hue" });
    const degrees = async () => Number(await hue.getAttribute("aria-valuenow"));
    assert.ok(Math.abs((await degrees()) - 180) < 5);
    await hue.click({ position: { x: 20, y: 8 } });
    await studio.settle();
    assert.ok((await degrees()) < 45, "the mouse does nothing after a touch");
    const art = await page.locator("canvas.art").boundingBox();
    assert.ok(art.y >= 0 && art.y + art.height <= viewport.height, "the art is out of sight");
    await audit();
    await studio.click("Download");
    await audit();
  };
  job(`on a ${name} it fits, works by touch and passes an audit`, check, {
    viewport,
    colorScheme,
    hasTouch: true,
  });
}
