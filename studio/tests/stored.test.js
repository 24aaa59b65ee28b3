// `stored/` has one piece of work as version 0.2 saved it, in the browser and as a project.

import assert from "node:assert/strict";
import { own, SLIME } from "./art.js";
import { job, textOf, unzip } from "./support.js";

const PROJECT = own("studio/tests/stored/palswap.toml");
const RECORD = JSON.parse(own("studio/tests/stored/work.json"));

async function assertWhole(studio, expected) {
  const project = unzip(await studio.download(/^Project/));
  assert.equal(textOf(project), expected);
  assert.deepEqual(Buffer.from(project["art/slime.png"]), SLIME);
}

job("work that the browser has stored opens whole", async (studio) => {
  const store = async ([record, bytes]) => {
    const opening = indexedDB.open("palswap-studio");
    await new Promise((go) => (opening.onsuccess = go));
    const change = opening.result.transaction("studio", "readwrite");
    const art = [{ path: "art/slime.png", bytes: Uint8Array.from(bytes) }];
    change.objectStore("studio").put(record, "work");
    change.objectStore("studio").put(art, "art");
    await new Promise((go) => (change.oncomplete = go));
  };
  await studio.page.evaluate(store, [RECORD, [...SLIME]]);
  await studio.reload();
  await studio.click(/^slime 11 variants/);
  await assertWhole(studio, `${PROJECT}`.replace('"png"', '"same"'));
  assert.equal(await studio.page.getByRole("toolbar", { name: "gb" }).locator("button").count(), 4);
});

job("a project that was downloaded opens whole", async (studio) => {
  await studio.drop({ "palswap.toml": PROJECT, "art/slime.png": SLIME });
  await assertWhole(studio, `${PROJECT}`);
});
