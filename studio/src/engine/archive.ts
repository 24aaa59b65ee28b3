import { unzipSync, Zip, ZipDeflate, ZipPassThrough } from "fflate";
import type { SpriteFile } from "../model/work";

/** Twice the bytes of the largest picture that the library reads. */
export const MOST_BYTES = 2 ** 30;
/** A zip counts its files in 16 bits. */
export const MOST_FILES = 0xffff;

export function unzip(bytes: Uint8Array): SpriteFile[] {
  let total = 0;
  unzipSync(bytes, {
    filter: ({ originalSize }) => {
      total += originalSize;
      return false;
    },
  });
  if (total > MOST_BYTES) throw new Error("it unpacks to over 1 GiB, which is the limit");
  const files = Object.entries(unzipSync(bytes)).filter(([path]) => !path.endsWith("/"));
  return files.map(([path, bytes]) => ({ path: path.replaceAll("\\", "/"), bytes }));
}

export function zip(files: readonly SpriteFile[]): Blob {
  const [parts, paths] = [[] as BlobPart[], new Set<string>()];
  const archive = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part as BlobPart);
  });
  for (const { path, bytes } of files) {
    // Windows and macOS would unpack one over the other.
    if (paths.has(path.toLowerCase())) {
      throw new Error(`two files would be called ${path}; rename a variant`);
    }
    paths.add(path.toLowerCase());
    const entry = /\.(a?png|gif)$/.test(path) ? new ZipPassThrough(path) : new ZipDeflate(path);
    archive.add(entry);
    entry.push(bytes, true);
  }
  archive.end();
  return new Blob(parts, { type: "application/zip" });
}
