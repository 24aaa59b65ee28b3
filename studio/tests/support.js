// A test that has a fresh browser profile, a folder of its own and the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { pixels } from "./art.js";
import { launch, Studio } from "./page.js";

const browser = await launch();
after(() => browser.close());

export const unzip = (file) => unzipSync(file.bytes);

class Folder {
  path = mkdtempSync(join(tmpdir(), "palswap-studio-"));

  write(files) {
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), bytes);
    }
    return this;
  }

  read(name) {
    return readFileSync(join(this.path, name));
  }

  readAll(folder) {
    const root = join(this.path, folder);
    const entries = readdirSync(root, { recursive: true, withFileTypes: true });
    const paths = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
    return Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path)]));
  }

  palswap(...words) {
    return execFileSync(process.env.PALSWAP, words, { cwd: this.path, stdio: "pipe" }).toString();
  }
}

export function job(name, run, { setUp, plays, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      ...options,
      // Nothing plays unless a test asks for that, which spares the processor.
      reducedMotion: plays ? "no-preference" : "reduce",
    });
    const folders = [];
    const folder = (files = {}) => folders[folders.push(new Folder().write(files)) - 1];
    try {
      if (setUp) await context.addInitScript(setUp);
      const studio = await Studio.open(context);
      await run(studio, folder);
      assert.deepEqual(studio.faults, []);
    } finally {
      await context.close();
      for (const { path } of folders) rmSync(path, { recursive: true });
    }
  });
}

export function assertSame(actual, expected, what = "the bytes") {
  assert.ok(Buffer.from(actual).equals(Buffer.from(expected)), `${what} differ`);
}

export const textOf = (files) => `${Buffer.from(files["palswap.toml"])}`;

/** Builds the downloaded project, and compares what it bakes with the zip of all variants. */
export async function assertBuildAgrees(studio, folder, [format, key] = []) {
  const variants = unzip(await studio.download(/^All variants/, format));
  const files = unzip(await studio.download(/^Project/, format));
  const project = folder(
    key ? { ...files, "palswap.toml": textOf(files).replace('format = "same"', key) } : files,
  );
  project.palswap("build");
  const built = project.readAll("variants");
  assert.deepEqual(Object.keys(variants).sort(), Object.keys(built).sort());
  for (const [name, bytes] of Object.entries(variants)) {
    const content = name.endsWith(".png") ? pixels : (same) => same;
    assertSame(content(bytes), content(built[name]), name);
  }
  return variants;
}
