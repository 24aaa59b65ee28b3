// The work, its history, and what of it is chosen.

import { batch, computed, signal } from "@preact/signals";
import type { Area } from "../draw/picture";
import { rampOf } from "../model/ramps";
import type { Color, ColorMap, Shown, Work } from "../model/work";
import { beginAction, complain, dismissEarlier } from "./notices";
import { changesLeft, runTask } from "./tasks";

/** One side of a change, with the variant that shows it best. */
interface Step {
  readonly work: Work | undefined;
  readonly variantId: number | undefined;
  /** Changes that follow each other with the same gesture are one step. */
  readonly gesture?: symbol | undefined;
}

export const work = signal<Work | undefined>(undefined);
export const past = signal<readonly [before: Step, after: Step][]>([]);
export const future = signal<readonly [before: Step, after: Step][]>([]);

/** With none, the art is shown as drawn. */
export const variantId = signal<number | undefined>(undefined);
export const spritePath = signal<string | undefined>(undefined);
/** The source color that was picked last. Its ramp is outlined. */
export const pickedShade = signal<Color | undefined>(undefined);
/** The part of the art that thumbnails show, if not the usual one. */
export const pickedFigure = signal<Area | undefined>(undefined);
/** The colors under a drag. They stay out of the work until it ends, so only what shows them redraws. */
export const dragged = signal<ColorMap | undefined>(undefined);

/** What enters the text that has been typed into a field, until that is done. */
export const typed = signal<(() => void) | undefined>(undefined);

export function enterTyped(): void {
  const enter = typed.peek();
  typed.value = undefined;
  enter?.();
}

export const sprites = computed(() => work.value?.sprites ?? []);
export const ramps = computed(() => work.value?.ramps ?? []);
export const variants = computed(() => work.value?.variants ?? []);

export const sprite = computed(
  () => sprites.value.find((own) => own.path === spritePath.value) ?? sprites.value[0],
);
export const variant = computed(() => variants.value.find((own) => own.id === variantId.value));

/** The ramp in the picker. Until one is picked, that is the longest that can change. */
export const ramp = computed(() => {
  const lengths = ramps.value.map((own) => (own.isLocked ? 0 : own.colors.length));
  return (
    rampOf(ramps.value, pickedShade.value) ?? ramps.value[lengths.indexOf(Math.max(...lengths))]
  );
});

export const shade = computed(() => {
  const colors = ramp.value?.colors ?? [];
  return colors.find((own) => own === pickedShade.value) ?? colors[colors.length >> 1];
});

export const shown = computed<Shown>(() => ({
  colors: { ...variant.value?.colors, ...dragged.value },
  overridesLocks: variant.value?.overridesLocks ?? false,
}));

/** Makes some work the present one, as a step that can be undone. It shows the first new variant. */
export function commit(next: Work | undefined, chosen?: Partial<Step>): void {
  const before = { work: work.value, variantId: variantId.value };
  if (next === before.work) {
    dragged.value = undefined;
    return;
  }
  const known = new Set(variants.value.map((own) => own.id));
  const added = next?.variants.find((own) => !known.has(own.id));
  const after = { work: next, variantId: added?.id ?? before.variantId, ...chosen };
  const last =
    after.gesture && past.value.at(-1)?.[1].gesture === after.gesture
      ? past.value.at(-1)
      : undefined;
  batch(() => {
    past.value = last ? past.value.with(-1, [last[0], after]) : [...past.value, [before, after]];
    dismissEarlier();
    future.value = [];
    show(after);
  });
}

/** Changes the work, once any slow task has finished with it. */
export function edit(change: (work: Work) => Work | undefined, gesture?: symbol): void {
  inTurn(() => work.value && commit(change(work.value), { gesture }));
}

export function undo(): void {
  inTurn(() => travel(past, future, 0));
}

export function redo(): void {
  inTurn(() => travel(future, past, 1));
}

function travel(from: typeof past, to: typeof past, side: 0 | 1): void {
  const change = from.value.at(-1);
  if (!change) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, change];
  show(change[side]);
}

function show(step: Step): void {
  work.value = step.work;
  variantId.value = step.variantId;
  dragged.value = undefined;
}

function inTurn(action: () => void): void {
  const attempt = () =>
    batch(() => {
      try {
        beginAction();
        action();
      } catch (error) {
        dragged.value = undefined;
        complain(error);
      }
    });
  if (changesLeft.value > 0) void runTask("Working", async () => attempt());
  else attempt();
}
