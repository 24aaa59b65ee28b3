import { gunzipSync, strToU8 } from "fflate";

/** The bytes of a file that was imported with `?packed`. */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  return gunzipSync(strToU8(atob(text), true)) as Uint8Array<ArrayBuffer>;
}
