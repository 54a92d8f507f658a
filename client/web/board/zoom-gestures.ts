/** Zooms a large board by the wheel and by pinching. */
import type { Point, Viewport } from "./viewport.ts";

const WHEEL_LINE_PX = 32;
const WHEEL_PX_TO_DOUBLE = 280;
/** A touchpad reports a pinch as a wheel with Ctrl, in much smaller steps. */
const PINCH_PX_TO_DOUBLE = 70;

/** Listens on the mounted board, until the result is called. */
export function followZoomGestures(viewport: Viewport): () => void {
  const frame = viewport.frame.current;
  const listening = new AbortController();
  const options = { passive: false, signal: listening.signal };
  if (frame) {
    frame.addEventListener("wheel", (event) => onWheel(viewport, event), options);
    followPinches(viewport, frame, options);
  }
  return () => listening.abort();
}

function onWheel(viewport: Viewport, event: WheelEvent): void {
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
  const px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
  const factor = 2 ** (-px / (event.ctrlKey ? PINCH_PX_TO_DOUBLE : WHEEL_PX_TO_DOUBLE));
  const zoomed = viewport.zoomBy(factor, { x: event.clientX, y: event.clientY });
  // Over a board that is wholly in sight, the wheel goes on to scroll the page down.
  if (zoomed || px < 0 || event.ctrlKey) event.preventDefault();
}

/** By touch events, since the browser cancels pointer events as soon as it starts to pan. */
function followPinches(
  viewport: Viewport,
  frame: HTMLElement,
  options: AddEventListenerOptions,
): void {
  let last: (Point & { spread: number }) | null = null;
  const follow = (event: TouchEvent): void => {
    const [a, b] = event.touches;
    const before = last;
    last = null;
    if (!a || !b) return;
    const spread = Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
    last = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, spread };
    if (event.cancelable) event.preventDefault();
    if (!before || event.type !== "touchmove") return;
    viewport.panBy(before.x - last.x, before.y - last.y);
    viewport.zoomBy(spread / before.spread, last);
  };
  frame.addEventListener("touchstart", follow, options);
  frame.addEventListener("touchmove", follow, options);
}
