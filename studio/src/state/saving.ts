// Saves each work as it changes, and opens those that are saved. Only the artist ever removes one.

import { computed, effect, signal, untracked } from "@preact/signals";
import { filled } from "../draw/picture";
import { newId, type Sprite, type Work } from "../model/work";
import { tell } from "./notices";
import { thumbnailOf } from "./painting";
import { decoded } from "./sprites";
import * as storage from "./storage";
import { commit, enterTyped, past, typed, work } from "./store";
import { changesLeft, runTask } from "./tasks";

/** Where this tab keeps a work, and what it last knew to be there. */
interface Slot {
  /** The work's own, until another tab changes that and this one goes on in a copy. */
  readonly id: string;
  readonly revision: number;
  readonly saved?: Work | undefined;
  readonly downloadedAt?: number | undefined;
  readonly isChangedElsewhere?: boolean;
}

export const trouble = signal<"full" | "off" | undefined>(undefined);
export const isRestored = signal(false);
export const recents = signal<readonly [id: string, storage.Stored][]>([]);
const slots = signal<Readonly<Record<string, Slot>>>({});
/** The last state of each work that waits to be written. */
const unsaved = new Map<string, Work>();
let queue = Promise.resolve();

export const slot = computed(() => work.value && slots.value[work.value.id]);
export const isSaved = computed(() => {
  const isAtRest = changesLeft.value === 0 && !typed.value;
  return isAtRest && !slot.value?.isChangedElsewhere && slot.value?.saved === work.value;
});

/** Opens the work that this tab had, or in a new tab the latest, and from then on saves every change. */
export async function restore(): Promise<void> {
  await refresh();
  const own = storage.jotted<string | null>("sessionStorage", "open");
  const id = own === undefined ? recents.value[0]?.[0] : own;
  if (recents.value.some((recent) => recent[0] === id)) await openSaved(id ?? "");
  past.value = [];
  isRestored.value = true;

  effect(() => {
    const now = work.value;
    untracked(() => (now ? save(now) : inTurn(refresh)));
  });
  effect(() => void storage.jot("sessionStorage", "open", JSON.stringify(slot.value?.id ?? null)));
  for (const change of ["storage", "focus"]) addEventListener(change, () => inTurn(refresh));
  addEventListener("beforeunload", (event) => jotUnsaved() || event.preventDefault());
  // A phone may close a hidden page with no word.
  addEventListener("visibilitychange", () => document.hidden && jotUnsaved());
}

export function openSaved(id: string): Promise<void> {
  return runTask("Opening your work", async () => {
    await queue;
    const [stored, files = [], source] = await storage.read(id);
    if (!stored?.work) throw new Error("another tab has removed that work");
    if (stored.version !== storage.VERSION)
      throw new Error("a newer studio saved that work; open it there");
    const sprites: Sprite[] = [];
    for (const file of files) sprites.push(await decoded(file));
    // Its states from before stay apart, as Undo may bring them back.
    const saved = { ...stored.work, id: newId(), sprites, source };
    put(saved, { id, revision: stored.revision, saved, downloadedAt: stored.downloadedAt });

    const last = storage.jotted<[number, storage.Colors]>("localStorage", id);
    const isNewer = last && last[0] >= (stored.savedAt ?? 0);
    commit(isNewer ? { ...saved, ...last[1], id: saved.id } : saved, { variantId: undefined });
  });
}

export function removeSaved(id: string): void {
  inTurn(async () => {
    await storage.remove(id);
    announce(id);
    // Undo may bring it back, and then saves it anew.
    slots.value = Object.fromEntries(Object.entries(slots.value).filter((own) => own[1].id !== id));
    await refresh();
  });
}

export function noteDownload(downloaded: Work): void {
  inTurn(async () => {
    const own = slots.value[downloaded.id];
    if (own?.saved) await write(own.saved, { ...own, downloadedAt: Date.now() });
  });
}

function save(now: Work): void {
  unsaved.set(now.id, now);
  inTurn(async () => {
    for (const [id, last] of unsaved) {
      const own = slots.value[id] ?? { id, revision: 0 };
      if (own.saved !== last) await write(last, own);
      if (unsaved.get(id) === last) unsaved.delete(id);
    }
  });
}

async function write(now: Work, own: Slot): Promise<void> {
  const [revision, picture] = [own.revision + 1, now.sprites[0]?.picture];
  const record = {
    version: storage.VERSION,
    revision,
    work: storage.colorsOf(now),
    savedAt: Date.now(),
    downloadedAt: own.downloadedAt,
    thumbnail: picture && filled(thumbnailOf(picture), picture.colors),
  };
  if (!(await storage.write(own.id, record, now, own.saved))) {
    tell(`another tab has changed ${now.name}, so this one is saved as a copy`);
    return write(now, { id: newId(), revision: 0 });
  }
  put(now, { ...own, revision, saved: now, isChangedElsewhere: false });
  trouble.value = undefined;
  announce(own.id);
  if (revision === 1) void navigator.storage?.persist?.();
}

function put(now: Work, own: Slot): void {
  slots.value = { ...slots.value, [now.id]: own };
}

/** Other tabs hear of a change to the local storage. */
function announce(id: string): void {
  storage.jot("localStorage", id, undefined);
  storage.jot("localStorage", "changed", `${Math.random()}`);
}

async function refresh(): Promise<void> {
  const [now, own] = [work.value, slot.value];
  try {
    if (!now) recents.value = await storage.list();
    const revision = own && (await storage.revisionOf(own.id));
    if (!now || !own || revision === own.revision) return;
    if (revision === 0) await write(now, { id: own.id, revision });
    else put(now, { ...own, isChangedElsewhere: true });
  } catch {
    trouble.value = "off";
  }
}

/** Returns whether nothing would now be lost if the page closed. */
function jotUnsaved(): boolean {
  enterTyped();
  const isJotted = (now: Work) => {
    const own = slots.value[now.id];
    if (own?.saved === now) return true;
    if (own?.saved?.sprites !== now.sprites || own.isChangedElsewhere) return false;
    return storage.jot("localStorage", own.id, JSON.stringify([Date.now(), storage.colorsOf(now)]));
  };
  return [...unsaved.values()].map(isJotted).every(Boolean) && changesLeft.value === 0;
}

function inTurn(action: () => Promise<void>): void {
  queue = queue.then(action).catch((error: Error | null) => {
    trouble.value = error?.name === "QuotaExceededError" ? "full" : "off";
  });
}
