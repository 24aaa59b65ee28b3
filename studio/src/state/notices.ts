import { signal } from "@preact/signals";

export interface Notice {
  /** The file that it is about. */
  readonly file?: string | undefined;
  readonly text: string;
  /** A problem stays until it is dismissed. */
  readonly isProblem: boolean;
}

const SHOWN_MILLISECONDS = 7000;

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function tell(text: string, file?: string): void {
  const notice = { text, file, isProblem: false };
  notices.value = [...notices.value.filter((other) => other.isProblem), notice];
  setTimeout(() => dismiss(notice), SHOWN_MILLISECONDS);
}

export function complain(problem: unknown, file?: string): void {
  const text = problem instanceof Error ? problem.message : String(problem);
  const others = notices.value.filter((other) => other.text !== text || other.file !== file);
  notices.value = [...others, { text, file, isProblem: true }];
}
