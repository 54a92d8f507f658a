/** The one board of every screen: an SVG drawing under an ARIA grid of named cells. */
import "./board.css";
import "./zoom.css";
import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren, FunctionComponent, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { cellAt, type Cell } from "../../../shared/game/cell.ts";
import { Cells } from "./cells.tsx";
import { Drawing, Water } from "./drawing.tsx";
import { cellAfterKey, isSameCell, nearestOnBoard } from "./navigation.ts";
import type { Picture } from "./picture.ts";
import { Crosshair, Ruler } from "./rulers.tsx";
import { savedZoom } from "./saved-zoom.ts";
import { typedAfterKey, typedCell } from "./typed-cell.ts";
import { usePointer, type Activation, type Drag } from "./use-pointer.ts";
import { Viewport, zoomOfKey } from "./viewport.ts";
import type * as Zooming from "./zoom-bar.tsx";

export type { Activation, Drag };

interface BoardProps {
  label: string;
  /** Names the board among those of its page, where its label can change. Its zoom is kept under it. */
  id?: string;
  picture: Picture;
  /** A click, a tap, Enter or Space on a cell; never the end of a pan or a slide. */
  onActivate?: (cell: Cell, how: Activation) => void;
  /** The board takes input, but not just now. */
  disabled?: boolean;
  drag?: Drag;
  /** Asked first; true if it has handled the key. */
  onKey?: (event: KeyboardEvent, cell: Cell) => boolean;
  /** The cell that is the board's tab stop, where the page wants to move it. */
  cursor?: Cell | null;
  onCursor?: (cell: Cell) => void;
  describedBy?: string;
  /** Animates the shots, on a board that is fired at. */
  Effects?: FunctionComponent<{ picture: Picture }>;
  /** SVG drawn over the board, one unit to the cell. */
  children?: ComponentChildren;
}

export function Board(props: BoardProps): VNode {
  return <SizedBoard key={props.picture.size} {...props} />;
}

function SizedBoard(props: BoardProps): VNode {
  const { label, picture, disabled, children, Effects } = props;
  const { size } = picture;
  const activate = disabled ? undefined : props.onActivate;
  const drag = disabled ? undefined : props.drag;

  const [viewport] = useState(() => new Viewport(size, savedZoom(props.id ?? label)));
  useLayoutEffect(() => viewport.attach(), [viewport]);
  const [zoomBar, setZoomBar] = useState<typeof Zooming | null>(null);
  useLayoutEffect(() => {
    // If it cannot be loaded, a press on a cell and the keys still zoom.
    if (viewport.zooms) import("./zoom-bar.tsx").then(setZoomBar, () => null);
  }, [viewport]);

  const water = useMemo(() => <Water size={size} />, [size]);
  const isOverview = viewport.isOverview.value;
  const drawing = useMemo(
    () => <Drawing picture={picture} isOverview={isOverview} />,
    [picture, isOverview],
  );

  const [ownCursor, setOwnCursor] = useState<Cell>({ row: 0, col: 0 });
  const cursor = nearestOnBoard(props.cursor ?? ownCursor, size);
  const hovered = useSignal<Cell | null>(null);
  const keyedTo = useSignal<Cell | null>(null);
  const pointed = useComputed(() => hovered.value ?? keyedTo.value);

  const [typed, setTyped] = useState("");
  const grid = useRef<HTMLDivElement>(null);
  const lastInputWasKey = useRef(false);
  // Asked before the render, which on a large board may remove the cell that has the focus.
  const hadFocus = grid.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) focusCursor();
  }, [cursor.row, cursor.col]);

  const [jumps, setJumps] = useState(0);
  useLayoutEffect(() => {
    if (jumps > 0) focusCursor();
  }, [jumps]);

  function jumpTo(cell: Cell): void {
    moveCursor({ row: cell.row, col: cell.col });
    setJumps(jumps + 1);
  }

  function focusCursor(): void {
    const element = grid.current?.querySelector<HTMLElement>('[tabindex="0"]');
    element?.focus({ preventScroll: viewport.zooms });
  }

  function moveCursor(cell: Cell): void {
    if (isSameCell(cell, cursor)) return;
    setOwnCursor(cell);
    props.onCursor?.(cell);
  }

  function onFocusIn(event: FocusEvent): void {
    const cell = cellOf(event, size);
    if (!cell) {
      focusCursor();
      return;
    }
    moveCursor(cell);
    // After a click the browser shows no focus for keys with Ctrl, so the last input counts too.
    if (lastInputWasKey.current || grid.current?.querySelector(":focus-visible")) pointAt(cell);
  }

  function pointAt(cell: Cell): void {
    keyedTo.value = cell;
    viewport.reveal(cell);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const cell = cellOf(event, size);
    if (!cell) return;
    hovered.value = null;
    lastInputWasKey.current = true;
    // A name that has been begun takes the keys first, since 0 and Space also mean other things.
    const isHandled =
      (typed !== "" && typeName(event)) ||
      props.onKey?.(event, cell) === true ||
      handleKey(event, cell) ||
      typeName(event);
    if (isHandled) event.preventDefault();
  }

  function typeName(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.altKey || event.metaKey || event.key === "Shift") return false;
    const name = typedAfterKey(typed, event);
    setTyped(name ?? "");
    // After a name that is no cell, the cursor is not where the player means.
    if (name === null)
      return typed !== "" && !typedCell(typed, size) && /^(Enter| )$/.test(event.key);
    const cell = typedCell(name, size);
    if (cell) jumpTo(cell);
    return true;
  }

  function handleKey(event: KeyboardEvent, cell: Cell): boolean {
    if (event.altKey || event.metaKey) return false;
    const next = cellAfterKey(cell, event.key, size, event);
    const zoom = viewport.zooms ? zoomOfKey(event) : undefined;
    if (next) {
      moveCursor(next);
      pointAt(next);
    } else if (event.ctrlKey) return false;
    else if (zoom !== undefined) {
      viewport.zoomBy(zoom, viewport.centreOf(cell));
      viewport.reveal(cell);
    } else if (event.key !== "Enter" && event.key !== " ") return false;
    else if (!event.repeat) activate?.(cell, "keyboard");
    return true;
  }

  const pointer = usePointer({
    viewport,
    hovered,
    drag,
    onChoose(cell, how) {
      moveCursor(cell);
      activate?.(cell, how);
    },
    onBareClick(event) {
      const cell = cellOf(event, size);
      if (cell) activate?.(cell, "keyboard");
    },
  });

  return (
    <div
      class="board"
      data-zooms={viewport.zooms ? "" : undefined}
      data-overview={isOverview ? "" : undefined}
      data-typed={typed || undefined}
      style={{ "--size": size }}
    >
      <div ref={viewport.frame} class="board-frame">
        <div ref={viewport.chart} class="board-chart">
          <div ref={viewport.sea} class="board-sea">
            <div ref={viewport.layers} class="board-layers">
              {water}
              {drawing}
              <Crosshair viewport={viewport} pointed={pointed} />
              {children && (
                <svg class="board-layer" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
                  {children}
                </svg>
              )}
              {Effects && <Effects picture={picture} />}
              <div
                ref={grid}
                class="board-grid"
                role="grid"
                aria-label={label}
                aria-describedby={props.describedBy}
                aria-disabled={disabled}
                aria-rowcount={size}
                aria-colcount={size}
                // A press where the grid holds no cell must still bring the focus to the board.
                tabIndex={viewport.zooms ? -1 : undefined}
                data-input={drag ? "drag" : activate && "aim"}
                onKeyDown={onKeyDown}
                onFocusIn={onFocusIn}
                onFocusOut={({ relatedTarget }) => {
                  keyedTo.value = null;
                  if (relatedTarget && !grid.current?.contains(relatedTarget as Node)) setTyped("");
                }}
                onPointerDownCapture={() => {
                  lastInputWasKey.current = false;
                  setTyped("");
                  keyedTo.value = null;
                }}
                {...pointer}
              >
                <Cells picture={picture} cursor={cursor} viewport={viewport} />
              </div>
            </div>
          </div>
          <Ruler axis="col" viewport={viewport} pointed={pointed} />
          <Ruler axis="row" viewport={viewport} pointed={pointed} />
        </div>
      </div>
      {zoomBar && (
        <zoomBar.ZoomBar
          label={label}
          viewport={viewport}
          latest={picture.latest?.at(-1)}
          onGoTo={jumpTo}
        />
      )}
    </div>
  );
}

function cellOf({ target }: Event, size: number): Cell | null {
  const index = target instanceof HTMLElement ? target.dataset.index : undefined;
  return index === undefined ? null : cellAt(Number(index), size);
}
