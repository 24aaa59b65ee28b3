import { signal } from "@preact/signals";

export interface Notice {
  /** The file that it is about. */
  readonly file?: string | undefined;
  readonly text: string;
  /** A problem stays until it is dismissed, or something that the artist does later succeeds. */
  readonly isProblem: boolean;
}

const SHOWN_MILLISECONDS = 7000;
const MOST_TOLD = 4;

export const notices = signal<readonly Notice[]>([]);
/** The problems from before what the artist is doing now. */
let earlier: readonly Notice[] = [];

export function dismiss(...some: Notice[]): void {
  notices.value = notices.peek().filter((other) => !some.includes(other));
}

export function beginAction(): void {
  earlier = notices.peek().filter((own) => own.isProblem);
}

export function dismissEarlier(): void {
  if (earlier.length > 0) dismiss(...earlier);
  earlier = [];
}

export function tell(text: string, file?: string): void {
  const notice = add({ text, file, isProblem: false });
  dismiss(...notices.value.filter((own) => !own.isProblem).slice(0, -MOST_TOLD));
  setTimeout(() => dismiss(notice), SHOWN_MILLISECONDS);
}

export function complain(problem: unknown, file?: string): void {
  add({
    text: problem instanceof Error ? problem.message : String(problem),
    file,
    isProblem: true,
  });
}

function add(notice: Notice): Notice {
  const others = notices.value.filter(
    (own) => own.text !== notice.text || own.file !== notice.file,
  );
  notices.value = [...others, notice];
  return notice;
}
