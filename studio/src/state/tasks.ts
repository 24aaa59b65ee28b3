// Slow work runs one task at a time, so each starts from what the last one left.

import { signal } from "@preact/signals";
import { restartWorker } from "../engine/client";
import { beginAction, complain } from "./notices";

export interface Progress {
  readonly label: string;
  /** From 0 to 1, if it is known. */
  readonly part?: number | undefined;
  readonly cancel: () => void;
}

export type Report = (label: string, part?: number) => void;

export const progress = signal<Progress | undefined>(undefined);
export const tasksLeft = signal(0);
/** Those of them that may change the work. */
export const changesLeft = signal(0);
let last = Promise.resolve();

type Task = (report: Report) => Promise<void>;

export async function runTask(label: string, task: Task): Promise<void> {
  changesLeft.value = changesLeft.peek() + 1;
  await runAside(label, task);
  changesLeft.value--;
}

/** For a task that leaves the work alone, so that edits need not wait for it. */
export function runAside(label: string, task: Task): Promise<void> {
  tasksLeft.value = tasksLeft.peek() + 1;
  last = last.then(async () => {
    await new Promise<void>((finish) => {
      let isCancelled = false;
      const cancel = () => {
        isCancelled = true;
        restartWorker();
        finish();
      };
      const report: Report = (label, part) => {
        if (isCancelled) throw new Error("cancelled");
        progress.value = { label, part, cancel };
      };
      beginAction();
      report(label);
      task(report)
        .catch((error) => isCancelled || fail(error))
        .finally(finish);
    });
    progress.value = undefined;
    tasksLeft.value--;
  });
  return last;
}

/** Reports an error. The library never panics, so a trap is a lack of memory, and spoils the worker. */
export function fail(error: unknown, file?: string): void {
  const isTrap = error instanceof Error && error.name === "RuntimeError";
  if (isTrap) restartWorker();
  complain(isTrap ? "the browser has too little memory for this" : error, file);
}
