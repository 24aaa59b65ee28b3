// Files as the browser hands them over: dropped, pasted or picked.

import { fileName, namer, withoutExtension } from "../model/names";
import { sprites } from "./store";

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle>;
  }
}

export interface Incoming {
  readonly path: string;
  readonly blob: Blob;
  /** A folder holds much that is not meant for us, which is passed over in silence. */
  readonly isFromFolder: boolean;
}

function picked(files: Iterable<File>): Incoming[] {
  return Array.from(files, (file) => ({
    path: file.webkitRelativePath || file.name,
    blob: file,
    isFromFolder: file.webkitRelativePath !== "",
  }));
}

/** Browsers call every copied picture image.png, and a second is no new version of the first. */
export function pasted(files: Iterable<File>): Incoming[] {
  const name = namer(sprites.value.map((sprite) => withoutExtension(fileName(sprite.path))));
  const named = (path: string) => (path === "image.png" ? `${name("pasted")}.png` : path);
  return picked(files).map((file) => ({ ...file, path: named(file.path) }));
}

/** Call it during the event, as the browser empties the transfer afterward. */
export async function dropped(transfer: DataTransfer): Promise<Incoming[]> {
  const items = Array.from(transfer.items).filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return picked(file ? [file] : []);
    // Chromium cannot read entries on a page from disk, and only Chromium has handles.
    return (
      item.getAsFileSystemHandle?.().then((handle) => walkHandle(handle, "")) ?? walkEntry(entry)
    );
  });
  return (await Promise.all(found)).flat();
}

export function askForFiles(options: { isFolder?: boolean } = {}): Promise<Incoming[]> {
  const input = document.createElement("input");
  Object.assign(input, {
    type: "file",
    multiple: true,
    hidden: true,
    webkitdirectory: options.isFolder ?? false,
  });
  // Safari on iOS drops the choice of an input that is not on the page.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve(picked(input.files ?? []));
      input.remove();
    };
    input.click();
  });
}

async function walkHandle(handle: FileSystemHandle, folder: string): Promise<Incoming[]> {
  const path = folder + handle.name;
  if (handle.name.startsWith(".")) return [];
  if (handle instanceof FileSystemFileHandle) {
    return [{ path, blob: await handle.getFile(), isFromFolder: true }];
  }
  const found: Incoming[][] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    found.push(await walkHandle(child, `${path}/`));
  }
  return found.flat();
}

async function walkEntry(entry: FileSystemEntry): Promise<Incoming[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const blob = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), blob, isFromFolder: true }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[][] = [];
  // It gives a large folder in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(walkEntry))));
  }
}
