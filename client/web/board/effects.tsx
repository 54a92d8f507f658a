/** The splash, blast or sinking of each shot that arrives while the board is watched. */
import "./effects.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { cellIndex, type Cell } from "../../../shared/game/cell.ts";
import { cellsOf, type Ship } from "../../../shared/game/ship.ts";
import { shipTransform, viewBoxOf } from "./drawing.tsx";
import { BURST } from "./marks.ts";
import { isSameCell } from "./navigation.ts";
import { newShotsBetween } from "./new-shots.ts";
import type { Picture } from "./picture.ts";
import { ShipArt } from "./ship-art.tsx";
import { UNITS_PER_CELL } from "../../../shared/game/ship-shapes.ts";

interface Effect extends Cell {
  id: number;
  hit: boolean;
  sinking: Ship | undefined;
}

/** Longer than the longest animation. */
const LIFETIME_MS = 1400;

let lastId = 0;

export function Effects({ picture }: { picture: Picture }): VNode | null {
  const [effects, setEffects] = useState<Effect[]>([]);
  const previous = useRef(picture);

  useLayoutEffect(() => {
    const arrived = newShotsBetween(previous.current, picture);
    previous.current = picture;
    if (arrived.length === 0 || document.hidden) return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const started = arrived.map((cell) => effectAt(cell, picture));
    setEffects((all) => [...all, ...started]);
    setTimeout(() => setEffects((all) => all.filter((one) => !started.includes(one))), LIFETIME_MS);
  }, [picture]);

  return effects.length === 0 ? null : (
    <svg class="board-layer board-effects" viewBox={viewBoxOf(picture.size)} aria-hidden="true">
      {effects.map(drawEffect)}
    </svg>
  );
}

function effectAt(cell: Cell, { size, marks, ships }: Picture): Effect {
  const sinking = ships.find(
    (ship) => ship.look === "sunk" && cellsOf(ship).some((part) => isSameCell(part, cell)),
  );
  const hit = marks.get(cellIndex(cell, size)) !== "miss";
  return { id: ++lastId, row: cell.row, col: cell.col, hit, sinking };
}

function drawEffect({ id, row, col, hit, sinking }: Effect): VNode {
  const centre = `translate(${(col + 0.5) * UNITS_PER_CELL} ${(row + 0.5) * UNITS_PER_CELL})`;
  return (
    <g key={id} data-effect={sinking ? "sinking" : hit ? "blast" : "splash"}>
      {sinking && (
        <g transform={shipTransform(sinking)}>
          <rect class="effect-wash" width={sinking.length * UNITS_PER_CELL} height="40" rx="20" />
          <ShipArt length={sinking.length} />
        </g>
      )}
      <g transform={centre}>
        <circle class="effect-ring" r="30" />
        <circle class="effect-ring" r="19" />
        {hit ? (
          <path class="effect-flash" d={`M0 0${BURST}`} />
        ) : (
          <circle class="effect-spray" r="16" />
        )}
      </g>
    </g>
  );
}
