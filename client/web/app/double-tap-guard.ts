/**
 * Ignores the second half of a double tap or click if the first half changed what is under the
 * finger. A control that was already there takes any number of quick presses, and so does a board.
 */

const WITHIN_MS = 400;
/** No control is smaller, so samples this far apart find every control near a tap. */
const WITHIN_PX = 30;
const CONTROLS = 'a, button, summary, label, input, select, textarea, dialog, [role="grid"]';

interface Tap {
  x: number;
  y: number;
  /** When it was released, or until then when it began. */
  atMs: number;
  /** The controls that were near it as it began, and what each said. */
  controls: Map<Element, string>;
}

/** Call it once, before anything else listens to the pointer. */
export function guardAgainstDoubleTaps(): void {
  let last: Tap | null = null;
  let isIgnoring = false;

  function onPress(event: PointerEvent): void {
    const { clientX: x, clientY: y, timeStamp: atMs } = event;
    isIgnoring = event.isPrimary && last !== null && isMisdirected(event, last);
    if (isIgnoring) event.stopImmediatePropagation();
    else last = { x, y, atMs, controls: controlsNear(x, y) };
  }

  function onRelease(event: PointerEvent): void {
    if (isIgnoring) event.stopImmediatePropagation();
    else if (last) last.atMs = event.timeStamp;
  }

  function onMouseEvent(event: MouseEvent): void {
    // A click from the keyboard or from assistive technology has no count.
    if (!isIgnoring || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "click") isIgnoring = false;
  }

  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onRelease, true);
  addEventListener("mousedown", onMouseEvent, true);
  addEventListener("click", onMouseEvent, true);
}

function isMisdirected(press: PointerEvent, last: Tap): boolean {
  const distancePx = Math.hypot(press.clientX - last.x, press.clientY - last.y);
  if (press.timeStamp - last.atMs > WITHIN_MS || distancePx > WITHIN_PX) return false;
  const control = press.target instanceof Element ? press.target.closest(CONTROLS) : null;
  return control !== null && last.controls.get(control) !== wordingOf(control);
}

function controlsNear(x: number, y: number): Map<Element, string> {
  const offsets = [-WITHIN_PX, 0, WITHIN_PX];
  const controls = offsets.flatMap((dx) =>
    offsets.flatMap((dy) => document.elementFromPoint(x + dx, y + dy)?.closest(CONTROLS) ?? []),
  );
  return new Map(controls.map((control) => [control, wordingOf(control)]));
}

/** Preact reuses an element for another control, which then differs only in its words. */
function wordingOf(control: Element): string {
  const text = control.matches("a, button") ? control.textContent : "";
  return `${control.getAttribute("aria-label") ?? ""} ${text}`;
}
