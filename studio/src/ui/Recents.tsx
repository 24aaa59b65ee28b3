import { useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { count } from "../model/names";
import { openSaved, recents, removeSaved } from "../state/saving";
import type { Stored } from "../state/storage";
import { Button, Dialog, Offer } from "./controls";
import { Still } from "./Thumbnail";

/** A browser may clear its storage, so this says when a work was last downloaded as a project. */
export function lastDownload(time: number | undefined): string {
  const day = time && new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
  return day ? `downloaded ${day}` : "never downloaded";
}

function timeOf(time: number): string {
  return new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

/** The works that are saved in this browser. */
export function Recents() {
  const doomed = useSignal<readonly [id: string, Stored] | undefined>(undefined);
  const [id, record] = doomed.value ?? [];
  if (recents.value.length === 0) return null;
  const close = () => (doomed.value = undefined);
  return (
    <section class="recents" aria-labelledby="recents">
      <h3 id="recents">Your work in this browser</h3>
      <ul>
        {recents.value.map(([id, own]) => (
          <li key={id}>
            <button type="button" class="recent" onClick={() => void openSaved(id)}>
              <span class="frame">
                <Still image={own.thumbnail} />
              </span>
              <strong class="name">{own.work?.name}</strong>
              <span class="name">
                {count(own.work?.variants.length ?? 0, "variant")} ·{" "}
                {lastDownload(own.downloadedAt)}
              </span>
              {own.savedAt && <span class="name">changed {timeOf(own.savedAt)}</span>}
            </button>
            <Button
              label={`Delete ${own.work?.name}`}
              icon={Trash2}
              bare="always"
              onClick={() => (doomed.value = [id, own])}
            />
          </li>
        ))}
      </ul>
      {id !== undefined && (
        <Dialog title={`Delete ${record?.work?.name}?`} onClose={close}>
          <Offer
            icon={Trash2}
            title="Delete it for good"
            onClick={() => {
              removeSaved(id);
              close();
            }}
          >
            Its art and its variants leave this browser: {lastDownload(record?.downloadedAt)}.
          </Offer>
        </Dialog>
      )}
    </section>
  );
}
