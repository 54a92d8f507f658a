/** The chart's graduated border with its labels, and the crosshair that leads to them. */
import { useComputed, type ReadonlySignal } from "@preact/signals";
import type { VNode } from "preact";
import { columnLetter, type Cell } from "../../../shared/game/cell.ts";
import { usesLetters } from "../state/preferences.ts";
import { linesOf, offsetOf } from "./navigation.ts";
import type { Viewport } from "./viewport.ts";

interface PointedProps {
  viewport: Viewport;
  /** Under the mouse, or at the keyboard's cursor. */
  pointed: ReadonlySignal<Cell | null>;
}

type RulerProps = PointedProps & { axis: keyof Cell };

const LABEL_STEPS = [1, 2, 5, 10];
/** On a board that zooms, the first number is moved in towards the second. */
const LABEL_PX = { letters: 11, numbers: 17, inset: 22 };

export function Ruler(props: RulerProps): VNode {
  const { viewport, axis } = props;
  const { size, cellPx } = viewport;
  const step = useComputed(() => {
    const labelPx = LABEL_PX[usesLetters(size) ? "letters" : viewport.zooms ? "inset" : "numbers"];
    return LABEL_STEPS.find((each) => each * cellPx.value >= labelPx) ?? 20;
  }).value;
  return (
    <div class="board-ruler" data-axis={axis} aria-hidden="true" translate={false}>
      {linesOf(size)
        .filter((line) => line % step === 0)
        .map((line) => (
          <span key={line} style={placeOf(axis, line, size)}>
            {labelOf(axis, line, size)}
          </span>
        ))}
      <LitLabel {...props} />
    </div>
  );
}

function LitLabel({ viewport: { size }, pointed, axis }: RulerProps): VNode | null {
  const line = pointed.value?.[axis];
  return line === undefined ? null : (
    <mark style={placeOf(axis, line, size)}>{labelOf(axis, line, size)}</mark>
  );
}

export function Crosshair({ viewport: { size }, pointed }: PointedProps): VNode | null {
  const cell = pointed.value;
  if (!cell) return null;
  const [top, left] = [offsetOf(cell.row, size), offsetOf(cell.col, size)];
  return (
    <>
      <div class="board-band" data-axis="row" style={{ top }} />
      <div class="board-band" data-axis="col" style={{ left }} />
    </>
  );
}

function placeOf(axis: keyof Cell, line: number, size: number): Record<string, string> {
  // A label is wider than a small cell, and would stick out at either end.
  const offset = `clamp(var(--label-inset), ${offsetOf(line + 0.5, size)}, 100% - var(--label-inset))`;
  return { [axis === "row" ? "top" : "left"]: offset };
}

function labelOf(axis: keyof Cell, line: number, size: number): string | number {
  if (!usesLetters(size)) return line;
  return axis === "row" ? line + 1 : columnLetter(line);
}
