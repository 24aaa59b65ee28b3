// A long grid renders only the lines that are near the view, so its length costs nothing.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** So many items are ready on each side of the view. */
const SPARE = 12;

/** The style sheet gives a line its size, and says whether lines are rows or columns. */
function measure(grid: HTMLElement) {
  const style = getComputedStyle(grid);
  const columns = style.gridTemplateColumns.split(" ").filter((width) => width !== "0px");
  const [lanes, size, start, length] =
    style.gridAutoFlow === "row"
      ? [columns.length, style.gridAutoRows, grid.scrollTop, grid.clientHeight]
      : [1, style.gridAutoColumns, grid.scrollLeft, grid.clientWidth];
  const lineAt = (offset: number) =>
    Math.floor(offset / (Number.parseFloat(size) + Number.parseFloat(style.rowGap)));
  const spare = Math.ceil(SPARE / lanes);
  return { lanes, first: lineAt(start) - spare, last: lineAt(start + length) + spare };
}

/**
 * The places of the items to render, each with its line. Both ends and the lines around the
 * `chosen` item are always among them, so the keys can go there.
 */
export function useNearby(grid: RefObject<HTMLElement | null>, count: number, chosen: number) {
  const [{ lanes, first, last }, setView] = useState({ lanes: 1, first: 0, last: SPARE });
  useLayoutEffect(() => {
    const own = grid.current;
    if (!own) return;
    const update = () => setView(measure(own));
    const observer = new ResizeObserver(update);
    observer.observe(own);
    own.addEventListener("scroll", update);
    update();
    return () => observer.disconnect();
  }, []);
  const lineOf = (place: number) => Math.floor(place / lanes);
  const isNear = (line: number) =>
    (line >= first && line <= last) ||
    Math.abs(line - lineOf(chosen)) <= 1 ||
    line === 0 ||
    line === lineOf(count - 1);
  const all = Array.from({ length: count }, (_, place) => ({ place, line: lineOf(place) }));
  return all.filter(({ line }) => isNear(line));
}

/** Scrolls an item into sight when it is chosen. Only its list scrolls: on a phone, the page must stay on the picker. */
export function useInSight<T extends HTMLElement>(
  isChosen: boolean,
  place?: number,
): RefObject<T | null> {
  const item = useRef<T>(null);
  useLayoutEffect(() => {
    const own = isChosen ? item.current : null;
    for (
      let list = own?.parentElement;
      own && list && !list.matches(".studio");
      list = list.parentElement
    ) {
      const [inner, outer] = [own.getBoundingClientRect(), list.getBoundingClientRect()];
      const beyond = (start: "left" | "top", end: "right" | "bottom") =>
        Math.min(0, inner[start] - outer[start] - 4) + Math.max(0, inner[end] - outer[end] + 4);
      list.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
    }
  }, [isChosen, place]);
  return item;
}
