// Keeps the work in the browser's storage. Each save counts up a revision, and a tab may save only
// over the revision that it last saw, so no tab overwrites another's work without being told to.

import { effect, signal, untracked } from "@preact/signals";
import { createStore, getMany, promisifyRequest } from "idb-keyval";
import type { Sprite, SpriteFile, Work } from "../model/work";
import { decoded } from "./sprites";
import { commit, past, work } from "./store";
import { runTask } from "./tasks";

export type Saving = "saved" | "saving" | "conflict" | "unreadable" | "full" | "off";

interface Stored {
  readonly version: number;
  readonly revision: number;
  readonly work: Omit<Work, "sprites"> | undefined;
}

const VERSION = 1;
/** The art has a key of its own, so that a change of color does not write it again. */
const [WORK, ART] = ["work", "art"];

export const saving = signal<Saving>("saved");
export const isRestored = signal(false);
const store = createStore("palswap-studio", "studio");
let revision = 0;
let saved: Work | undefined;
let queue = Promise.resolve();

/** Opens the stored work, and from then on saves every change. */
export async function restore(): Promise<void> {
  await load();
  past.value = [];
  isRestored.value = true;
  effect(() => {
    if (work.value !== saved) untracked(() => save());
  });
  addEventListener("beforeunload", (event) => {
    if (work.value && work.value !== saved) event.preventDefault();
  });
}

/** Takes the stored work in place of this tab's, as a step that can be undone. */
export function load(): Promise<void> {
  return runTask("Opening your work", async () => {
    // Until it is open, the stored work must not be saved over.
    revision = Number.NaN;
    let stored: Stored | undefined;
    let files: SpriteFile[] | undefined;
    try {
      [stored, files] = (await getMany([WORK, ART], store)) as [Stored?, SpriteFile[]?];
    } catch {
      saving.value = "off";
      return;
    }
    try {
      if (stored && stored.version !== VERSION) throw new Error("it is of a newer version");
      const sprites: Sprite[] = [];
      for (const file of files ?? []) sprites.push(await decoded(file));
      saved = stored?.work && { ...stored.work, sprites };
      revision = stored?.revision ?? 0;
      saving.value = "saved";
      commit(saved, { variantId: undefined });
    } catch {
      saving.value = "unreadable";
    }
  });
}

export function save(overwrites = false): void {
  if (saving.value === "saved") saving.value = "saving";
  queue = queue.then(async () => {
    const now = work.value;
    const isSettled = saving.value === "conflict" || saving.value === "unreadable";
    if (isSettled && !overwrites) return;
    try {
      const isWritten = (now === saved && !overwrites) || (await write(now, overwrites));
      if (isWritten) saved = now;
      saving.value = !isWritten ? "conflict" : work.value === now ? "saved" : "saving";
    } catch (error) {
      saving.value = (error as Error | null)?.name === "QuotaExceededError" ? "full" : "off";
    }
  });
}

/** Compares and writes in one transaction, which no other tab can come between. */
function write(now: Work | undefined, overwrites: boolean): Promise<boolean> {
  return store("readwrite", async (records) => {
    const found = (await promisifyRequest<Stored | undefined>(records.get(WORK)))?.revision ?? 0;
    if (found !== revision && !overwrites) return false;
    if (overwrites || now?.sprites !== saved?.sprites) {
      records.put(
        now?.sprites.map(({ path, bytes }) => ({ path, bytes })),
        ART,
      );
    }
    const withoutArt = now && { ...now, sprites: undefined };
    records.put({ version: VERSION, revision: found + 1, work: withoutArt }, WORK);
    await promisifyRequest(records.transaction);
    revision = found + 1;
    return true;
  });
}
