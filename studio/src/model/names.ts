// Names become files, so two that any system would take for one file count as the same.

import { checkName, safeName } from "../../wasm/palswap_wasm";

/** Long enough for any name, and short enough that two make a file's name. */
export const LONGEST_NAME = 60;

export function sameness(name: string): string {
  return safeName(name.replace(/^#/, "")).normalize().toLowerCase();
}

/** Gives out names that differ from some taken ones and from each other. */
export function namer(taken: Iterable<string>): (wish: string) => string {
  const known = new Set(Array.from(taken, sameness));
  return (wish) => {
    const plain = [...wish.replace(/\p{Cc}/gu, " ").trim()].slice(0, LONGEST_NAME).join("");
    let name = plain || "unnamed";
    const stem = name.replace(/_\d+$/, "");
    for (let number = 2; known.has(sameness(name)); number++) name = `${stem}_${number}`;
    known.add(sameness(name));
    return name;
  };
}

/** A name that someone typed, unless it cannot be one or is taken. */
export function typedName(text: string, taken: readonly string[]): string {
  const name = text.trim();
  checkName(name);
  if (taken.map(sameness).includes(sameness(name))) {
    throw new Error(`the name "${name}" is taken; choose another`);
  }
  return name;
}

/** A path that stays inside the folder that it starts from. */
export function safePath(path: string): string {
  return path.split(/[/\\]/).filter(Boolean).map(safeName).join("/");
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, "");
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
