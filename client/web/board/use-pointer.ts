/** Tells apart what a pointer can do on a board: hover, choose a cell, drag a ship, or pan. */
import type { Signal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell } from "../../../shared/game/cell.ts";
import { isInBox, isSameCell } from "./navigation.ts";
import type { Point, Viewport } from "./viewport.ts";

/** A press of the pointer, followed from cell to cell. It takes the place of a click. */
export interface Drag {
  /** Returning false leaves the press to clicking, scrolling and panning. */
  start(cell: Cell): unknown;
  move(cell: Cell): void;
  end(): void;
  cancel(): void;
}

export type Activation = "mouse" | "touch" | "keyboard";

interface PointerOptions {
  viewport: Viewport;
  hovered: Signal<Cell | null>;
  drag: Drag | undefined;
  onChoose: (cell: Cell, how: Activation) => void;
  /** A click with no press before it, as assistive technology sends. */
  onBareClick: (event: Event) => void;
}

interface Press {
  kind: "choice" | "drag" | "pan";
  how: Activation;
  cell: Cell;
  at: Point;
}

type GridPointerEvent = TargetedEvent<HTMLElement, PointerEvent>;

export type PointerHandlers = Record<string, (event: GridPointerEvent) => void>;

const PAN_AFTER_PX = 6;
/** Below these widths a cell cannot be picked with confidence, so a press zooms in on it. */
const MIN_CELL_PX = { mouse: 10, touch: 20, keyboard: 0 };
const COMFORTABLE_CELL_PX = 32;

export function usePointer(options: PointerOptions): PointerHandlers {
  const { viewport, hovered, drag, onChoose, onBareClick } = options;
  const press = useRef<Press | null>(null);
  /** A press that ended on the cell where it began, and waits for its click. */
  const released = useRef<Press | null>(null);

  useLayoutEffect(() => {
    const sea = viewport.sea.current;
    const preventScroll = (event: TouchEvent): void => {
      if (press.current?.kind === "drag" && event.cancelable) event.preventDefault();
    };
    if (drag) sea?.addEventListener("touchmove", preventScroll, { passive: false });
    return () => sea?.removeEventListener("touchmove", preventScroll);
  }, [viewport, Boolean(drag)]);

  function isTooFine(how: Activation): boolean {
    return viewport.zooms && viewport.cellPx.peek() < MIN_CELL_PX[how];
  }

  function cancel(): void {
    if (press.current?.kind === "drag") drag?.cancel();
    press.current = null;
  }

  return {
    onPointerDown(event) {
      released.current = null;
      cancel();
      if (!event.isPrimary || event.button !== 0) return;
      const at = pointOf(event);
      const cell = viewport.cellAt(at);
      const how = event.pointerType === "mouse" ? "mouse" : "touch";
      const kind = drag && !isTooFine(how) && drag.start(cell) !== false ? "drag" : "choice";
      press.current = { kind, how, cell, at };
      event.currentTarget.setPointerCapture(event.pointerId);
    },

    onPointerMove(event) {
      if (!event.isPrimary) return;
      const [at, held] = [pointOf(event), press.current];
      const cell = viewport.cellAt(at);
      const byMouse = event.pointerType === "mouse";
      if (byMouse && !isSameCell(cell, hovered.peek())) hovered.value = cell;
      if (held?.kind === "drag") {
        drag?.move(cell);
        if (!isSameCell(cell, held.cell)) viewport.reveal(cell);
      } else if (held && byMouse && viewport.zooms) {
        const [x, y] = [held.at.x - at.x, held.at.y - at.y];
        if (held.kind === "choice" && Math.hypot(x, y) < PAN_AFTER_PX) return;
        viewport.panBy(x, y);
        press.current = { ...held, kind: "pan", at };
      }
    },

    onPointerUp(event) {
      if (!event.isPrimary) return;
      const [at, held] = [pointOf(event), press.current];
      press.current = null;
      if (held?.kind === "drag") drag?.end();
      if (held?.kind !== "choice" || !isSameCell(viewport.cellAt(at), held.cell)) return;
      if (isInBox(at.x, at.y, event.currentTarget.getBoundingClientRect())) released.current = held;
    },

    // The click decides, since the browser sends none for a touch that only stops a scroll.
    onClick(event) {
      const tap = released.current;
      released.current = null;
      if (event.detail === 0) onBareClick(event);
      if (event.detail === 0 || !tap) return;
      if (isTooFine(tap.how)) viewport.zoomBy(COMFORTABLE_CELL_PX / viewport.cellPx.peek(), tap.at);
      else onChoose(tap.cell, tap.how);
    },

    onPointerCancel: cancel,
    onPointerLeave: () => (hovered.value = null),
  };
}

function pointOf({ clientX, clientY }: PointerEvent): Point {
  return { x: clientX, y: clientY };
}
