// Nothing is lost, and nothing in a file is trusted.

import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { painted, pixels, SLIME, VILLAGER } from "./art.js";
import { assertSame, job, unzip } from "./support.js";

job(
  "it says when storage is off, and still works",
  async (studio) => {
    await studio.click("slime");
    await studio.page.getByText("storage is off").waitFor();
    assert.equal(Object.keys(unzip(await studio.download(/^All variants/))).length, 8);
  },
  {
    setUp: () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("denied", "SecurityError");
      };
    },
  },
);

job(
  "it says when storage is full, and saves everything once there is room",
  async (studio) => {
    await studio.click("slime");
    await studio.page.getByText("storage is full").waitFor();
    await studio.page.evaluate(() => (globalThis.hasRoom = true));
    await studio.click("Generate 8");
    await studio.saved();
    await studio.reload();
    assert.equal((await studio.variants()).length, 1 + 16);
  },
  {
    setUp: () => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...record) {
        if (!globalThis.hasRoom) throw new DOMException("full", "QuotaExceededError");
        return put.apply(this, record);
      };
    },
  },
);

job(
  "a bad file gets the command's message by its name, and the work stays",
  async (studio, folder) => {
    await studio.drop({ "villager.png": VILLAGER });
    const [ramps, names] = [await studio.ramps(), await studio.variants()];
    const huge = Buffer.from(
      "GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\x80\0\0\0\xff\xff\xff\x02\x02\x44\x01\0;",
      "latin1",
    );
    const bad = {
      "cut.png": SLIME.subarray(0, 90),
      "huge.gif": huge,
      "empty.png": "",
      "photo.jpg": Buffer.from("ffd8ffe000104a464946", "hex"),
    };
    const noise = painted(64, 64, (x, y) => [x * 4, y * 4, (x * y * 37) % 256, 255]);
    const others = { "noise.png": noise, "bad.gpl": "GIMP Palette\n1 2\n", "bad.zip": "PK" };
    await studio.drop({ ...bad, ...others });
    await studio.drop({ "palswap.toml": "version = 2\nsets = [" });

    const [problems, disk] = [await studio.problems(), folder(bad)];
    const named = problems.map((text) => text.split(":")[0]).sort();
    assert.deepEqual(named, [...Object.keys({ ...bad, ...others }), "palswap.toml"].sort());
    for (const name of Object.keys(bad)) {
      const problem = problems.find((text) => text.startsWith(name));
      assert.throws(
        () => disk.palswap("init", name),
        (error) => error.stderr.includes(problem),
      );
    }
    assert.deepEqual([await studio.ramps(), await studio.variants()], [ramps, names]);
    assertSame(await studio.shown(), pixels(VILLAGER));
  },
);

job("names stay text, and stay inside the zip", async (studio, folder) => {
  const markup = "<img src=x onerror=alert(1)>";
  await studio.drop({
    "art.zip": zipSync({ "../../up.png": SLIME, [`/c:\\${markup}.png`]: VILLAGER }),
  });
  await studio.drop({ [`${markup}.png`]: "no picture" });
  assert.ok((await studio.problems())[0].startsWith(`${markup}.png: `));
  await studio.click("Dismiss");
  await studio.type("Project name", "../../name");
  await studio.type("Ramp name", `"${markup}`);
  await studio.click("Duplicate");
  await studio.type("Variant name", "../a/b");
  await studio.click("Duplicate");
  await studio.type("Variant name", "..\\A\\B");
  assert.match((await studio.problems())[0], /is taken/);
  assert.ok((await studio.ramps()).includes(`"${markup}`));

  const project = unzip(await studio.download(/^Project/));
  const variants = unzip(await studio.download(/^All variants/));
  assert.equal(Object.keys(variants).length, 2 * 10);
  for (const path of Object.keys({ ...project, ...variants })) {
    assert.doesNotMatch(path, /^\/|[\\:<>]|(^|\/)\.\.(\/|$)/);
  }
  const disk = folder(project);
  disk.palswap("build");
  assert.deepEqual(Object.keys(disk.readAll("variants")).sort(), Object.keys(variants).sort());
});
