// What the page has to say: notices, progress, and trouble with saving.

import { useSignal } from "@preact/signals";
import { CircleCheck, TriangleAlert, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { dismiss, notices } from "../state/notices";
import { trouble } from "../state/saving";
import { progress } from "../state/tasks";
import { Button } from "./controls";

/** Quicker work would only make the progress bar flicker. */
const PATIENCE_MILLISECONDS = 250;

const TROUBLES = {
  full: "The browser's storage is full, so your work is not saved. Download the project to keep it.",
  off: "The browser's storage is off, so your work is not saved. Download the project to keep it.",
};

const capitalized = (text: string) => text.replace(/^[a-z]/, (letter) => letter.toUpperCase());

export function Notices() {
  const all = notices.value;
  return (
    <div class="notices" aria-live="polite">
      {progress.value && <Progress />}
      {all.length > 2 && <Button label="Dismiss all" onClick={() => dismiss(...all)} />}
      {all.map((notice) => (
        <div key={notice} class="notice" role={notice.isProblem ? "alert" : undefined}>
          {notice.isProblem ? <TriangleAlert size={18} /> : <CircleCheck size={18} />}
          <p>
            {notice.file && <strong>{notice.file}: </strong>}
            {notice.file ? notice.text : capitalized(notice.text)}
          </p>
          <Button label="Dismiss" icon={X} bare="always" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

function Progress() {
  const [isSlow, now] = [useSignal(false), progress.value];
  useEffect(() => {
    const timer = setTimeout(() => (isSlow.value = true), PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  if (!now || !isSlow.value) return null;
  return (
    <div class="notice">
      <div class="task">
        <span class="name">{now.label}…</span>
        <progress key={now.part === undefined} aria-label={now.label} value={now.part} />
      </div>
      <Button label="Cancel" onClick={now.cancel} />
    </div>
  );
}

export function SavingTrouble() {
  if (!trouble.value) return null;
  return (
    <div class="trouble" role="alert">
      <TriangleAlert size={18} />
      <p>{TROUBLES[trouble.value]}</p>
    </div>
  );
}
