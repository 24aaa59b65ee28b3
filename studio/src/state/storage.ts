// The works in the browser's storage. Each has records of its own, and each save counts up its
// revision, so that no tab writes over what another has saved.

import { createStore, delMany, get, getMany, keys, promisifyRequest } from "idb-keyval";
import type { Source } from "../../wasm/palswap_wasm";
import type { Sprite, Work } from "../model/work";

/** All of a work that is small, and changes often. */
export type Colors = Omit<Work, "sprites" | "source">;
export type StoredSprite = Omit<Sprite, "picture">;

export interface Stored {
  readonly version: number;
  readonly revision: number;
  readonly work: Colors | undefined;
  readonly savedAt?: number;
  readonly downloadedAt?: number | undefined;
  readonly thumbnail?: ImageData | undefined;
}

export const VERSION = 1;
/** A key is one of these and then the work's id. The art is apart, so that a change of color does not write it again. */
const [WORK, ART, SOURCE] = ["work", "art", "source"];
const store = createStore("palswap-studio", "studio");

const keysOf = (id: string) => [WORK + id, ART + id, SOURCE + id];

export function colorsOf({ sprites: _sprites, source: _source, ...colors }: Work): Colors {
  return colors;
}

/** Each work's id and record, the latest first. */
export async function list(): Promise<[id: string, Stored][]> {
  const own = (await keys<string>(store)).filter((key) => key.startsWith(WORK));
  const records = await getMany<Stored | undefined>(own, store);
  const found = own.flatMap((key, place): [string, Stored][] => {
    const record = records[place];
    return record?.work ? [[key.slice(WORK.length), record]] : [];
  });
  return found.sort((a, b) => (b[1].savedAt ?? 0) - (a[1].savedAt ?? 0));
}

export function read(id: string): Promise<[Stored?, StoredSprite[]?, Source?]> {
  return getMany(keysOf(id), store) as Promise<[Stored?, StoredSprite[]?, Source?]>;
}

export async function revisionOf(id: string): Promise<number> {
  return (await get<Stored>(WORK + id, store))?.revision ?? 0;
}

export function remove(id: string): Promise<void> {
  return delMany(keysOf(id), store);
}

/**
 * Writes over the revision before this one, and returns whether that was still there. It compares
 * and writes in one transaction, which no other tab can come between. `before` is what that holds.
 */
export function write(id: string, record: Stored, now: Work, before?: Work): Promise<boolean> {
  return store("readwrite", async (records) => {
    const found = await promisifyRequest<Stored | undefined>(records.get(WORK + id));
    if ((found?.revision ?? 0) !== record.revision - 1) return false;
    if (now.sprites !== before?.sprites) {
      records.put(
        now.sprites.map(({ picture: _, ...file }) => file),
        ART + id,
      );
    }
    if (now.source !== before?.source) records.put(now.source, SOURCE + id);
    records.put(record, WORK + id);
    await promisifyRequest(records.transaction);
    return true;
  });
}

/** A small note that is written at once, as a closing page can wait for nothing. It returns whether it was. */
export function jot(
  place: "sessionStorage" | "localStorage",
  name: string,
  text: string | undefined,
): boolean {
  try {
    if (text === undefined) window[place].removeItem(`palswap-studio ${name}`);
    else window[place].setItem(`palswap-studio ${name}`, text);
    return true;
  } catch {
    return false;
  }
}

export function jotted<T>(place: "sessionStorage" | "localStorage", name: string): T | undefined {
  try {
    const text = window[place].getItem(`palswap-studio ${name}`);
    return text === null ? undefined : (JSON.parse(text) as T);
  } catch {
    return undefined;
  }
}
