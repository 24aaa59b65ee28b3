const AS_MOUSE = [
  ["pointerdown", "mousedown"],
  ["pointermove", "mousemove"],
  ["pointerup", "mouseup"],
  ["pointercancel", "mouseup"],
] as const;

/**
 * After one touch the color picker ignores the mouse for good, and artists switch between a pen
 * and a mouse all day. So it hears of fingers and pens as a mouse.
 */
export function takeTouchAsMouse(picker: HTMLElement): void {
  const swallow = (event: Event) => {
    event.stopPropagation();
    event.preventDefault();
  };
  picker.addEventListener("touchstart", swallow, { capture: true, passive: false });
  for (const [from, to] of AS_MOUSE) {
    picker.addEventListener(from, (event) => {
      const [target] = event.composedPath();
      if (event.pointerType === "mouse" || !(target instanceof Element)) return;
      if (from === "pointerdown") target.setPointerCapture(event.pointerId);
      target.dispatchEvent(new MouseEvent(to, event));
    });
  }
}
