/**
 * The part of a large board that is in sight. Panning is the browser's own scrolling, which has
 * momentum and runs off the main thread; zooming changes the width of what is scrolled.
 */
import { computed, signal } from "@preact/signals";
import { createRef } from "preact";
import type { Cell } from "../../../shared/game/cell.ts";
import { cellAtPoint, isSameCell } from "./navigation.ts";
import type { SavedZoom } from "./saved-zoom.ts";

export interface Point {
  x: number;
  y: number;
}

export const ZOOM_STEP = 1.6;

const LARGEST_FIXED_SIZE = 20;
const MAX_CELL_PX = 56;
const OVERVIEW_BELOW_CELL_PX = 10;
const RULER_PX = 30;
const MAX_STRETCH = 2.5;
const SETTLE_MS = 150;

const ZOOM_BY_KEY: Partial<Record<string, number>> = {
  "+": ZOOM_STEP,
  "=": ZOOM_STEP,
  "-": 1 / ZOOM_STEP,
  "0": 0,
};
const ZOOM_BY_CODE: typeof ZOOM_BY_KEY = { Equal: ZOOM_STEP, Minus: 1 / ZOOM_STEP, Digit0: 0 };

/** The factor that a key zooms by. Thai, Persian and other layouts type signs of their own there. */
export function zoomOfKey({ key, code }: { key: string; code: string }): number | undefined {
  return /\P{ASCII}/u.test(key) ? ZOOM_BY_CODE[code] : ZOOM_BY_KEY[key];
}

export class Viewport {
  /** The element that scrolls, the one that grows inside it, and the cells' area in that. */
  readonly frame = createRef<HTMLDivElement>();
  readonly chart = createRef<HTMLDivElement>();
  readonly sea = createRef<HTMLDivElement>();
  /** All that is drawn on the sea. */
  readonly layers = createRef<HTMLDivElement>();

  readonly size: number;
  readonly zooms: boolean;
  readonly cellPx = signal(MAX_CELL_PX);
  /** The cell in the middle of the view, as of when the view last came to rest. */
  readonly middle = signal<Cell>({ row: 0, col: 0 });
  /** Whether cells are too small for the shapes of their marks. */
  readonly isOverview = computed(() => this.zooms && this.cellPx.value < OVERVIEW_BELOW_CELL_PX);
  readonly #saved: SavedZoom;
  #zoom = 1;
  /** The width at which the layers were last laid out, while a zoom stretches them. */
  #drawnPx: number | null = null;
  #settling: ReturnType<typeof setTimeout> | undefined;

  constructor(size: number, saved: SavedZoom) {
    this.#saved = saved;
    this.size = size;
    this.zooms = size > LARGEST_FIXED_SIZE;
  }

  /** Follows the mounted elements, until the result is called. */
  attach(): () => void {
    const [frame, sea] = [this.frame.current, this.sea.current];
    const listening = new AbortController();
    let framePx = frame?.clientWidth;
    const resizing = new ResizeObserver(() => {
      // Turning a phone would otherwise carry the view off to another part of the board.
      if (this.#zoom > 1 && framePx !== frame?.clientWidth) this.centreOn(this.middle.peek());
      framePx = frame?.clientWidth;
      this.cellPx.value = this.#seaBox().width / this.size;
      this.#settleSoon();
    });
    if (sea) resizing.observe(sea);
    if (frame && this.zooms) {
      const options = { passive: false, signal: listening.signal };
      frame.addEventListener("scroll", () => this.#settleSoon(), options);
      const zoom = this.#saved.load();
      if (zoom && this.zoomBy(zoom.factor)) this.centreOn(zoom);
    }
    return () => {
      listening.abort();
      resizing.disconnect();
      clearTimeout(this.#settling);
    };
  }

  cellAt({ x, y }: Point): Cell {
    return cellAtPoint(x, y, this.#seaBox(), this.size);
  }

  centreOf({ row, col }: Cell): Point {
    const { left, top, width } = this.#seaBox();
    const cellPx = width / this.size;
    return { x: left + (col + 0.5) * cellPx, y: top + (row + 0.5) * cellPx };
  }

  /** What is at `anchor` stays there. False if the board can zoom no further that way. */
  zoomBy(factor: number, anchor = this.#centre()): boolean {
    const before = this.#seaBox();
    const largest = Math.max((this.#zoom * MAX_CELL_PX * this.size) / before.width, 1);
    const zoom = Math.max(Math.min(this.#zoom * factor, largest), 1);
    if (!this.zooms || Math.abs(zoom - this.#zoom) < 0.001) return false;
    this.#zoom = zoom;
    this.chart.current?.style.setProperty("width", `${100 * zoom}%`);
    const after = this.#seaBox();
    this.#stretch(before.width, after.width);
    const growth = after.width / before.width;
    this.panBy(
      after.left + (anchor.x - before.left) * growth - anchor.x,
      after.top + (anchor.y - before.top) * growth - anchor.y,
    );
    return true;
  }

  panBy(x: number, y: number): void {
    this.frame.current?.scrollBy(Math.round(x), Math.round(y));
  }

  centreOn(cell: Cell): void {
    const [from, to] = [this.#centre(), this.centreOf(cell)];
    this.panBy(to.x - from.x, to.y - from.y);
  }

  /** Pans as little as it takes to bring a cell clear of the rulers and the edges. */
  reveal(cell: Cell): void {
    if (!this.zooms) return;
    const [from, to] = [this.#centre(), this.centreOf(cell)];
    const reach = Math.max(
      (this.frame.current?.clientWidth ?? 0) / 2 - RULER_PX - this.cellPx.peek(),
      0,
    );
    const beyond = (distance: number): number =>
      Math.sign(distance) * Math.max(Math.abs(distance) - reach, 0);
    this.panBy(beyond(to.x - from.x), beyond(to.y - from.y));
  }

  /** Drawing thousands of marks anew takes several frames, so a zoom under way scales their image. */
  #stretch(fromPx: number, toPx: number): void {
    this.#drawnPx ??= fromPx;
    const scale = toPx / this.#drawnPx;
    if (scale < 1 / MAX_STRETCH || scale > MAX_STRETCH) this.#sharpen();
    else {
      const side = `${this.#drawnPx}px`;
      this.#styleLayers({ width: side, height: side, transform: `scale(${scale})` });
    }
    this.#settleSoon();
  }

  #sharpen(): void {
    this.#drawnPx = null;
    this.#styleLayers({ width: "", height: "", transform: "" });
  }

  #styleLayers(style: Partial<CSSStyleDeclaration>): void {
    if (this.layers.current) Object.assign(this.layers.current.style, style);
  }

  #seaBox(): DOMRect {
    return this.sea.current?.getBoundingClientRect() ?? new DOMRect();
  }

  #centre(): Point {
    const box = this.frame.current?.getBoundingClientRect() ?? new DOMRect();
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  }

  #settleSoon(): void {
    if (!this.zooms) return;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#sharpen();
      if (this.#seaBox().width === 0) return;
      const middle = this.cellAt(this.#centre());
      if (!isSameCell(middle, this.middle.peek())) this.middle.value = middle;
      this.#saved.save({ factor: this.#zoom, ...middle });
    }, SETTLE_MS);
  }
}
