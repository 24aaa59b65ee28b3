// Each work is saved on its own, and nothing but deleting it loses it.

import assert from "node:assert/strict";
import { dyed, painted, SLIME, tiled, VILLAGER } from "./art.js";
import { Studio } from "./page.js";
import { assertSame, job, unzip } from "./support.js";

const nameOf = (studio) => studio.field("Project name").inputValue();
const recents = (studio) => studio.page.locator(".recent strong").allTextContents();

async function assertRecents(studio, names) {
  await studio.page
    .locator(".recent")
    .nth(names.length - 1)
    .waitFor();
  assert.deepEqual(await recents(studio), names);
}

job("work survives a reload", async (studio) => {
  await studio.drop({ "slime.png": SLIME });
  await studio.type("Hex color", "#3a66c4");
  await studio.type("Variant name", "mine");
  const [names, shown] = [await studio.variants(), await studio.shown()];
  await studio.saved();
  await studio.reload();
  assert.deepEqual(await studio.variants(), names);
  await studio.showVariant("mine");
  assertSame(await studio.shown(), shown);
});

job("new work in another tab leaves this one's alone", async (first) => {
  await first.click("villager");
  await first.saved();
  const second = await Studio.open(first.page.context());
  assert.equal(await nameOf(second), "villager");
  await second.click("New");
  await second.click("slime");
  await second.saved();
  for (const studio of [first, second]) await studio.reload();
  assert.deepEqual([await nameOf(first), await nameOf(second)], ["villager", "slime"]);
  await first.click("New");
  await assertRecents(first, ["slime", "villager"]);
});

job("neither New nor one Undo too many erases anything, and Delete asks", async (studio) => {
  await studio.click("villager");
  await studio.click("New");
  await studio.click("slime");
  await studio.saved();
  await studio.click("Undo");
  await studio.reload();
  await assertRecents(studio, ["slime", "villager"]);
  await studio.click("Delete slime");
  await studio.click(/^Delete it for good/);
  await studio.page.waitForFunction(() => document.querySelectorAll(".recent").length === 1);
  await studio.click(/^villager 8 variants/);
  assert.equal((await studio.variants()).length, 1 + 8);
});

job("two tabs on one work each keep theirs, and say what is true", async (first) => {
  await first.click("slime");
  await first.saved();
  const second = await Studio.open(first.page.context());
  await first.type("Project name", "first");
  await first.saved();
  await second.page.evaluate(() => dispatchEvent(new Event("focus")));
  await second.page.getByText("Changed in another tab").waitFor();
  await second.type("Project name", "second");
  await second.saved();
  for (const studio of [first, second]) await studio.reload();
  assert.deepEqual([await nameOf(first), await nameOf(second)], ["first", "second"]);
});

job("a name that is only typed is not called saved, and survives a reload", async (studio) => {
  await studio.click("slime");
  await studio.saved();
  await studio.field("Project name").fill("ooze");
  await studio.page.getByText("Saved in this browser").waitFor({ state: "hidden" });
  await studio.reload();
  assert.equal(await nameOf(studio), "ooze");
});

job(
  "a tap on the art enters a typed name, for the ramp that it was typed for",
  async (studio) => {
    await studio.click("villager");
    await studio.showRamp("pants");
    await studio.field("Ramp name").fill("jeans");
    await studio.page.touchscreen.tap(...(await studio.pointOf(7, 3)));
    await studio.settle();
    assert.deepEqual((await studio.ramps()).slice(0, 4), ["shirt", "hair", "skin", "jeans"]);
    assert.equal(await studio.field("Ramp name").inputValue(), "hair");
  },
  { viewport: { width: 390, height: 800 }, hasTouch: true },
);

job("an edit does not wait behind a download", async (studio) => {
  await studio.drop({ "crowd.zip": dyed(tiled(VILLAGER, 1024, 960), 400) });
  await studio.click("Download");
  await studio.page.getByLabel("Format").selectOption({ label: "GIF" });
  await studio.page.getByRole("button", { name: /^All variants/ }).click();
  await studio.field("Project name").fill("mob");
  await studio.field("Project name").press("Enter");
  await studio.saved();
  await studio.button("Cancel").waitFor();
  await studio.reload();
  assert.equal(await nameOf(studio), "mob");
});

job(
  "it asks the browser to keep its storage, and says when the project was downloaded",
  async (studio) => {
    await studio.click("slime");
    await studio.page.getByText("never downloaded").waitFor();
    assert.ok(await studio.page.evaluate(() => globalThis.hasAsked));
    await studio.download(/^Project/);
    await studio.page.getByText(/downloaded .* 20\d\d/).waitFor();
    await studio.reload();
    await studio.page.getByText(/downloaded .* 20\d\d/).waitFor();
  },
  { setUp: () => (StorageManager.prototype.persist = async () => (globalThis.hasAsked = true)) },
);

job("art of a name that is taken asks first, and names the file", async (studio, folder) => {
  const blob = (level) => painted(6, 6, (x, y) => (x > y ? [level, 60, 90, 255] : [0, 0, 0, 0]));
  const disk = folder({ "body/1.png": blob(200), "body/2.png": blob(200), "head/1.png": SLIME });
  await studio.dropFromDisk(`${disk.path}/body`);
  const art = async () =>
    Object.keys(unzip(await studio.download(/^Project/))).filter((it) => /^art.*png$/.test(it));
  for (const [answer, expected] of [
    [/^Add to/, ["art/body/1.png", "art/body/2.png", "art/1.png"]],
    [/^Replace It takes the place of your 1\.png/, ["art/body/2.png", "art/body/1.png"]],
  ]) {
    await studio.choose("Add art", `${disk.path}/head/1.png`);
    await studio.click(answer);
    assert.deepEqual(await art(), expected);
    await studio.click("Undo");
  }
});
