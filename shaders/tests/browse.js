// Opens page.js in Chromium, on a folder of scenes from tests/ports, and saves what it draws there.
// With the option `game`, it runs the folder's game.ts instead, and saves a screenshot.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const [folder, ...options] = process.argv.slice(2);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const PAGE = '<script type="importmap">{"imports": {"pixi.js": "/pixi.js"}}</script>';
const OWN = {
  "/pixi.js": here("../node_modules/pixi.js/dist/pixi.mjs"),
  "/page.js": here("page.js"),
};

const isGame = options.includes("game");
const entry = isGame ? "game.ts" : "palswap.ts";
const compile = ["--ignoreConfig", "--noCheck", "--target", "es2022", entry];
execFileSync(here("../node_modules/.bin/tsc"), compile, { cwd: folder, stdio: "inherit" });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--enable-unsafe-swiftshader"],
});
const page = await browser.newPage();
page.on("console", (message) => {
  console.log(message.text());
  if (/error|invalid|PixiJS/i.test(message.text())) process.exitCode = 1;
});
await page.route("**", (route) => {
  const { pathname } = new URL(route.request().url());
  if (pathname === "/") return route.fulfill({ contentType: "text/html", body: PAGE });
  return route.fulfill({ path: OWN[pathname] ?? join(folder, pathname) });
});
await page.goto("http://localhost/");
if (isGame) {
  await page.evaluate(() => import("/game.js").then(() => new Promise(requestAnimationFrame)));
  await page.locator("canvas").screenshot({ path: join(folder, "screenshot.png") });
} else {
  const files = await page.evaluate(async (it) => (await import("/page.js")).drawAll(it), options);
  for (const [name, contents] of files) writeFileSync(join(folder, name), Buffer.from(contents));
}
await browser.close();
