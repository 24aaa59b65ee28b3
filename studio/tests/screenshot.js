// Makes docs/studio.png.

import { fileURLToPath } from "node:url";
import { placeOf, SHIRT, VILLAGER } from "./art.js";
import { launch, Studio } from "./page.js";

const browser = await launch();
const options = { viewport: { width: 1440, height: 860 }, colorScheme: "dark" };
const studio = await Studio.open(await browser.newContext(options));
await studio.click("villager");
await studio.click("Generate 8");
await studio.showVariant((await studio.variants())[1]);
await studio.click("Compare");
await studio.clickPixel(...placeOf(VILLAGER, SHIRT[1]));
await studio.page.mouse.move(0, 0);
await studio.settle();
await studio.page.screenshot({
  path: fileURLToPath(new URL("../../docs/studio.png", import.meta.url)),
});
await browser.close();
