/** A ship's drawing, for a board or for a list. */
import "./ship-art.css";
import type { VNode } from "preact";
import { shapeOf, UNITS_PER_CELL } from "../../../shared/game/ship-shapes.ts";

interface ShipProps {
  length: number;
  sunk?: boolean;
}

/** In the units of its shape. A sunk ship is broken in two, which shows without colour. */
export function ShipArt({ length, sunk }: ShipProps): VNode {
  const shape = shapeOf(length);
  const breach = (Math.floor(length / 2) || 0.5) * UNITS_PER_CELL;
  return (
    <g class="ship-art" data-sunk={sunk ? "" : undefined}>
      {Object.entries(shape).map(([layer, path]: [string, string]) => (
        <path key={layer} class={`ship-${layer}`} d={path} />
      ))}
      {sunk && <path class="ship-breach" d={`M${breach + 2} 3l-5 10 6 5-6 7 4 4-3 8`} />}
    </g>
  );
}

/** Decoration, one em high and `length` em wide: set `font-size` to scale it. */
export function ShipIcon({ length, sunk }: ShipProps): VNode {
  return (
    <svg
      class="ship-icon"
      viewBox={`0 0 ${length * UNITS_PER_CELL} ${UNITS_PER_CELL}`}
      style={{ "--length": length }}
      aria-hidden="true"
    >
      <ShipArt length={length} sunk={sunk} />
    </svg>
  );
}
