// The main jobs in Firefox as it comes, which Playwright cannot drive.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { launch } from "puppeteer-core";
import { changes, pixels, placeOf, RANGER, SHIRT } from "./art.js";
import { PAGE, PATIENCE_MILLISECONDS } from "./page.js";

test("Firefox opens art, recolors a part, plays it, keeps it and downloads it", async (run) => {
  const folder = mkdtempSync(join(tmpdir(), "palswap-firefox-"));
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    timeout: PATIENCE_MILLISECONDS,
    defaultViewport: { width: 1280, height: 900 },
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
  });
  run.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  const [page, faults] = [await browser.newPage(), []];
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on("pageerror", (error) => faults.push(`${error}`));

  const settle = async () => {
    await page.evaluate(() => new Promise((go) => setTimeout(go, 100)));
    await page.waitForSelector(".app[aria-busy=false]");
    await page.evaluate(() => new Promise((go) => requestAnimationFrame(() => setTimeout(go))));
  };
  const click = (text) => page.locator(`button::-p-text(${text})`).click().then(settle);
  const shown = async (selector = "canvas.art") => {
    const read = (canvas) => [
      ...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data,
    ];
    return Buffer.from(await page.$eval(selector, read));
  };
  const press = async (selector, [x, y], to = [x, y]) => {
    const box = await (await page.$(selector)).boundingBox();
    await page.mouse.move(box.x + box.width * x, box.y + box.height * y);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width * to[0], box.y + box.height * to[1]);
    await page.mouse.up();
    await settle();
  };
  const clickColor = (hex) => {
    const [x, y] = placeOf(RANGER, hex);
    return press("canvas.art", [(x + 0.5) / 64, (y + 0.5) / 96]);
  };
  const download = async (offer) => {
    await page.evaluate(() => {
      const make = URL.createObjectURL;
      globalThis.file = new Promise((go) => {
        URL.createObjectURL = (file) => {
          go(file);
          return make(file);
        };
      });
    });
    await click("Download");
    await click(offer);
    return Buffer.from(
      await page.evaluate(async () => (await (await globalThis.file).bytes()).toBase64()),
      "base64",
    );
  };
  const choose = async (name, bytes) => {
    writeFileSync(join(folder, name), bytes);
    await page.evaluate(() => (HTMLInputElement.prototype.click = () => {}));
    await click("Choose files");
    await (await page.$("input[type=file]")).uploadFile(join(folder, name));
    await page.waitForSelector(".studio");
    await settle();
  };

  await page.goto(PAGE.href);
  await choose("ranger.png", RANGER);
  assert.deepEqual(await shown(), pixels(RANGER));
  const first = await shown(".player canvas");
  for (let look = 0; first.equals(await shown(".player canvas")); look++)
    assert.ok(look < 1000, "it stands still");

  await clickColor(SHIRT[1]);
  await press("hex-color-picker", [0.3, 0.3], [0.6, 0.4]);
  assert.deepEqual(Object.keys(changes(pixels(RANGER), await shown())).sort(), SHIRT);
  await clickColor("#a86a38");
  await click("Only this");
  await press("hex-color-picker", [0.8, 0.1]);
  const mine = await shown();
  assert.deepEqual(pixels(await download("The variant that you")), mine);
  assert.equal(Object.keys(unzipSync(await download("All variants"))).length, 8 + 1);
  const project = await download("ready Godot set");

  await page.waitForSelector("::-p-text(Saved in this browser)");
  const showLast = async () => {
    await page.locator(".gallery .tile:last-child").click();
    await settle();
    assert.deepEqual(await shown(), mine);
  };
  await page.reload();
  await showLast();
  await click("New");
  await choose("project.zip", project);
  await showLast();
  assert.deepEqual(faults, []);
});
