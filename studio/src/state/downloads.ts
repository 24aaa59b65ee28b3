import { proxy } from "comlink";
import { safeName } from "../../wasm/palswap_wasm";
import { MOST_FILES } from "../engine/archive";
import { engine, syncArt } from "../engine/client";
import type { Bundle } from "../engine/worker";
import { count } from "../model/names";
import { REMARKS_FILE, remarksOf } from "../model/remarks";
import { draftOf, type Variant } from "../model/work";
import { complain, dismissEarlier, tell } from "./notices";
import { noteDownload } from "./saving";
import { work } from "./store";
import { runAside } from "./tasks";

/** A browser may still be reading a download for a while after the click. */
const KEPT_MILLISECONDS = 60_000;

/** `format` is an extension, `sheet`, or `same` for each sprite's own. */
export function download(kind: Bundle, format: string, only?: Variant): void {
  void runAside("Preparing the download", async (report) => {
    const now = work.value;
    if (!now) return;
    const draft = draftOf(now, only && [only]);
    const pictures = draft.variants.length * now.sprites.length;
    if (kind === "variants" && format !== "sheet" && pictures > MOST_FILES) {
      throw new Error(`a zip holds at most ${count(MOST_FILES, "file")}; download sheets instead`);
    }
    const name = safeName(`${now.name}_${only?.name ?? kind}.zip`);
    const progress = proxy((share: number) => report("Recoloring", share));
    await syncArt(now.sprites);
    const remarks = () => ({ path: REMARKS_FILE, bytes: new TextEncoder().encode(remarksOf(now)) });
    const [order, others] = [
      { draft, format, source: now.source },
      kind === "project" ? [remarks()] : [],
    ];
    const { file, warnings } = await engine.bundle(kind, order, others, name, progress);

    const link = document.createElement("a");
    Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MILLISECONDS);
    if (kind === "project") noteDownload(now);
    dismissEarlier();
    tell(`downloaded ${file.name}`);
    for (const [path, message] of warnings) complain(message, path);
  });
}
