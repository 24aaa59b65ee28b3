// Opens page.js in Chromium, on a folder of scenes from tests/ports, and saves what it draws there.
// With the option `game`, it runs the folder's game.ts instead, and saves a screenshot. With
// `phaser` or `pixi`, it saves one of sheets.js, for the sheets and animations that follow.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const [folder, ...options] = process.argv.slice(2);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const IMPORTS = { "pixi.js": "/pixi.js", phaser: "/phaser.js" };
const PAGE = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
const OWN = {
  "/pixi.js": here("../node_modules/pixi.js/dist/pixi.mjs"),
  "/phaser.js": here("../node_modules/phaser/dist/phaser.esm.js"),
  "/sheets.js": here("sheets.js"),
  "/page.js": here("page.js"),
};

const isGame = options.includes("game");
const isOfSheets = ["phaser", "pixi"].includes(options[0]);
const entry = isGame ? "game.ts" : "palswap.ts";
const compile = ["--ignoreConfig", "--noCheck", "--target", "es2022", entry];
if (!isOfSheets)
  execFileSync(here("../node_modules/.bin/tsc"), compile, { cwd: folder, stdio: "inherit" });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--enable-unsafe-swiftshader"],
});
const page = await browser.newPage();
page.on("console", (message) => {
  console.log(message.text());
  if (/error|invalid|PixiJS|already/i.test(message.text())) process.exitCode = 1;
});
await page.route("**", (route) => {
  const { pathname } = new URL(route.request().url());
  if (pathname === "/") return route.fulfill({ contentType: "text/html", body: PAGE });
  return route.fulfill({ path: OWN[pathname] ?? join(folder, pathname) });
});
await page.goto("http://localhost/");
const screenshot = () =>
  page.locator("canvas").screenshot({ path: join(folder, "screenshot.png") });
if (isGame) {
  await page.evaluate(() => import("/game.js").then(() => new Promise(requestAnimationFrame)));
  await screenshot();
} else if (isOfSheets) {
  await page.evaluate(
    async ([engine, ...lists]) =>
      (await import("/sheets.js"))[engine](...lists.map((it) => it.split(","))),
    options,
  );
  await screenshot();
} else {
  const files = await page.evaluate(async (it) => (await import("/page.js")).drawAll(it), options);
  for (const [name, contents] of files) writeFileSync(join(folder, name), Buffer.from(contents));
}
await browser.close();
