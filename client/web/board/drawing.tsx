/** What is drawn on a board, from the bottom up: the water, and the ships with the marks. */
import "./drawing.css";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Ship } from "../../../shared/game/ship.ts";
import { markPaths, pathAt, ringAround } from "./marks.ts";
import { linesOf } from "./navigation.ts";
import type { DrawnShip, Picture } from "./picture.ts";
import { ShipArt } from "./ship-art.tsx";
import { UNITS_PER_CELL } from "../../../shared/game/ship-shapes.ts";

const SHOALS = [
  "M0 0h58C52 9 41 7 34 15S27 30 16 33 6 44 0 47zM100 100H47c5-8 15-6 22-13s6-15 15-19 9-12 16-15z",
  "M0 0h39c-4 6-12 5-16 11s-4 11-11 13-7 6-12 8zM100 100H66c4-5 10-4 14-10s3-10 9-12 7-7 11-8z",
  "M0 0h21c-3 4-7 4-9 8S5 14 0 17zM100 100H83c3-3 6-4 8-8s5-5 9-7z",
];

export function Water({ size }: { size: number }): VNode {
  const rules = (lines: number[]): string =>
    lines.map((line) => `M${(100 * line) / size} 0v100M0 ${(100 * line) / size}h100`).join("");
  const inner = linesOf(size).slice(1);
  return (
    <svg class="board-layer" viewBox="0 0 100 100" aria-hidden="true">
      {SHOALS.map((shoal) => (
        <path key={shoal} class="board-shoal" d={shoal} />
      ))}
      <g class="board-rose" transform="translate(20 80)">
        <circle r="9" />
        <circle r="8" />
        <path d="M0-14 2-2 14 0 2 2 0 14-2 2-14 0-2-2zM1-3l5-3-3 5m0 2 3 5-5-3m-2 0-5 3 3-5m0-2-3-5 5 3" />
        <path d="M0-14 2-2 0 0zM14 0 2 2 0 0zM0 14-2 2 0 0zM-14 0-2-2 0 0z" />
      </g>
      <path class="board-rules" d={rules(inner)} />
      {size > 20 && <path class="board-tens" d={rules(inner.filter((line) => line % 10 === 0))} />}
    </svg>
  );
}

export function Drawing({ picture, isOverview }: { picture: Picture; isOverview: boolean }): VNode {
  const { size, ships, latest = [] } = picture;
  // Most shots change no ship, and a fleet can have hundreds.
  const fleet = useMemo(() => drawFleet(ships), [JSON.stringify(ships)]);
  const outlines = latest.map((cell) =>
    isOverview ? ringAround(cell, size) : pathAt(cell, "latest"),
  );
  return (
    <svg class="board-layer" viewBox={viewBoxOf(size)} aria-hidden="true">
      {fleet}
      <g class="board-marks">
        {markPaths(picture, isOverview).map(({ key, shape, path }) => (
          <path key={key} data-shape={shape} d={path} />
        ))}
      </g>
      <path class="board-latest" d={outlines.join("")} />
    </svg>
  );
}

export function viewBoxOf(size: number): string {
  return `0 0 ${size * UNITS_PER_CELL} ${size * UNITS_PER_CELL}`;
}

/** The transform that lays a ship's drawing on its cells. */
export function shipTransform({ row, col, direction }: Ship): string {
  const half = UNITS_PER_CELL / 2;
  const turn = direction === "S" ? ` rotate(90 ${half} ${half})` : "";
  return `translate(${col * UNITS_PER_CELL} ${row * UNITS_PER_CELL})${turn}`;
}

function drawFleet(ships: DrawnShip[]): VNode {
  const isLifted = ({ look }: DrawnShip): boolean => look !== "afloat" && look !== "sunk";
  return (
    <>
      <g>{ships.filter((ship) => !isLifted(ship)).map(drawShip)}</g>
      <g>{ships.filter(isLifted).map(drawShip)}</g>
    </>
  );
}

function drawShip(ship: DrawnShip): VNode {
  const { length, look } = ship;
  const transform = shipTransform(ship);
  return (
    <g key={`${transform}${length}`} class="board-ship" data-look={look} transform={transform}>
      <rect x="1.5" y="1.5" width={length * UNITS_PER_CELL - 3} height="37" rx="5" />
      <ShipArt length={length} sunk={look === "sunk"} />
    </g>
  );
}
