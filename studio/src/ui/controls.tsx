// The small parts that every panel is made of.

import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { LONGEST_NAME } from "../model/names";
import type { Color } from "../model/work";
import { enterTyped, typed } from "../state/store";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** When the label is hidden from the eye, and the icon stands alone. */
  bare?: "always" | "narrow";
  /** More about it, for a tooltip. */
  hint?: string;
  isPrimary?: boolean;
  isPressed?: boolean;
  isDisabled?: boolean;
  /** Whether a double click counts once, as something else has come under the pointer by then. */
  isOnce?: boolean;
  onClick: () => void;
}

export const isRepeat = (click: MouseEvent) => click.detail > 1;

/** A disabled one stays focusable, so that pressing it to its end never drops the focus. */
export function Button({ label, icon: Icon, bare, hint, onClick, ...is }: ButtonProps) {
  return (
    <button
      type="button"
      class={is.isPrimary ? "button primary" : "button"}
      data-bare={bare}
      title={bare && hint ? `${label} (${hint})` : bare ? label : hint}
      aria-pressed={is.isPressed}
      aria-disabled={is.isDisabled}
      onClick={(event) => is.isDisabled || (is.isOnce && isRepeat(event)) || onClick()}
    >
      {Icon && <Icon size={16} aria-hidden="true" />}
      <span>{label}</span>
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([own, text]) => (
        <label key={text}>
          <input type="radio" name={name} checked={own === value} onChange={() => onChange(own)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

interface FieldProps {
  label: string;
  value: string;
  isDisabled?: boolean;
  onEnter: (text: string) => void;
}

/** Text that takes effect on Enter or on leaving it. If it is refused, the old text comes back. */
export function Field({ label, value, isDisabled, onEnter }: FieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const reset = () => {
    if (input.current) input.current.value = input.current.defaultValue = value;
  };
  // It is entered into what the field was for when it was typed.
  const note = (text: string) => {
    const enter = () => {
      reset();
      onEnter(text);
    };
    typed.value = text === value ? undefined : enter;
  };
  const cancel = () => {
    typed.value = undefined;
    reset();
  };
  useLayoutEffect(reset, [value]);
  return (
    <input
      ref={input}
      class="field"
      type="text"
      aria-label={label}
      title={label}
      maxLength={LONGEST_NAME}
      spellcheck={false}
      autocomplete="off"
      disabled={isDisabled}
      onInput={(event) => note(event.currentTarget.value)}
      onBlur={enterTyped}
      onKeyDown={({ key }) => (key === "Enter" ? enterTyped() : key === "Escape" && cancel())}
    />
  );
}

export function Strip({ colors }: { colors: readonly Color[] }) {
  return (
    <span class="strip">
      {colors.map((background, place) => (
        <span key={place} data-place={place} style={{ background }} />
      ))}
    </span>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered, and then gives the focus back. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const own = dialog.current;
    own?.showModal();
    own?.querySelector<HTMLElement>(".primary")?.focus();
    return () => own?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} closedby="any" onCancel={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <Button label="Close" icon={X} bare="always" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

interface OfferProps {
  icon: LucideIcon;
  title: string;
  isPrimary?: boolean;
  /** With none, it is disabled. */
  onClick: (() => void) | undefined;
  children: ComponentChildren;
}

/** One of a dialog's choices, with a line on what it does. */
export function Offer({ icon: Icon, title, isPrimary, onClick, children }: OfferProps) {
  return (
    <button
      type="button"
      class={isPrimary ? "offer primary" : "offer"}
      disabled={!onClick}
      onClick={onClick}
    >
      <Icon size={22} aria-hidden="true" />
      <strong class="name">{title}</strong>
      <span>{children}</span>
    </button>
  );
}

/** Arrow keys move the focus among a group's buttons, of which Tab stops at only one. */
export function moveFocus(event: KeyboardEvent): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const from = items.indexOf(event.target as HTMLButtonElement);
  const left = (item: Element) => item.getBoundingClientRect().left;
  const isInColumn = (item: Element) => left(item) === left(event.target as Element);
  const targets: Record<string, (() => HTMLElement | undefined) | undefined> = {
    ArrowLeft: () => items[from - 1],
    ArrowRight: () => items[from + 1],
    ArrowUp: () => items.slice(0, from).findLast(isInColumn),
    ArrowDown: () => items.slice(from + 1).find(isInColumn),
    Home: () => items[0],
    End: () => items.at(-1),
  };
  if (targets[event.key]) event.preventDefault();
  const target = targets[event.key]?.();
  target?.focus();
  return target;
}
