/** What the review draws on a board, in cell units: the chances, the true ships and two markers. */
import "./heat-map.css";
import type { VNode } from "preact";
import type { ShotReview } from "../../../../shared/bots/review.ts";
import { cellAt, cellIndex, type Cell } from "../../../../shared/game/cell.ts";
import type { Ship } from "../../../../shared/game/ship.ts";
import { cellFigure } from "./wording.ts";

export const SHADES = [1, 2, 3, 4, 5, 6, 7];
/** On a wider board a cell has no room for its figure, and a marker is easily overlooked. */
const WIDEST_WITH_FIGURES = 16;
const WIDEST_WITHOUT_HALOS = 25;

interface HeatMapProps {
  size: number;
  chances: Float64Array | undefined;
  /** These cells get no shade, so that their marks stay readable. */
  fired: readonly Cell[];
  afloat: readonly Ship[];
  review: ShotReview | undefined;
}

export function HeatMap({ size, chances, fired, afloat, review }: HeatMapProps): VNode {
  const tried = new Set(fired.map((cell) => cellIndex(cell, size)));
  const top = chances ? highestOf(chances) : 0;
  const paths = new Map<number, string>();
  const figures: VNode[] = [];
  chances?.forEach((chance, index) => {
    if (chance === 0 || tried.has(index)) return;
    const { row, col } = cellAt(index, size);
    // Squared, since most of an open board is within half of the likeliest cell.
    const shade = Math.ceil(SHADES.length * (chance / top) ** 2);
    paths.set(shade, `${paths.get(shade) ?? ""}M${col} ${row}h1v1h-1z`);
    if (size > WIDEST_WITH_FIGURES) return;
    figures.push(
      <text key={index} data-shade={shade} x={40 * col + 20} y={40 * row + 24.5}>
        {cellFigure(chance)}
      </text>,
    );
  });
  const scales = size > WIDEST_WITHOUT_HALOS ? [1, size / 18] : [1];
  return (
    <g class="heat">
      {[...paths].map(([shade, path]) => (
        <path key={shade} data-shade={shade} d={path} />
      ))}
      <ShipOutlines ships={afloat} />
      {/* Browsers set text badly at a size of less than one unit. */}
      <g transform="scale(0.025)">{figures}</g>
      {review &&
        scales.map((scale) => (
          <g key={scale}>
            <Marker kind="chosen" cell={review.shot} scale={scale} />
            <Marker kind="best" cell={review.best} scale={scale} />
          </g>
        ))}
    </g>
  );
}

export function highestOf(chances: Float64Array): number {
  return chances.reduce((a, b) => Math.max(a, b), 0);
}

export function ShipOutlines({ ships }: { ships: readonly Ship[] }): VNode {
  const outlines = ships.map(({ row, col, direction, length }) => {
    const [across, down] = direction === "S" ? [0, length - 1] : [length - 1, 0];
    const bend = "a.3.3 0 0 1";
    return `M${col + 0.12} ${row + 0.42}${bend} .3-.3h${across + 0.16}${bend} .3.3v${down + 0.16}${bend}-.3.3h${-across - 0.16}${bend}-.3-.3z`;
  });
  return <OutlinedPath kind="hull" path={outlines.join("")} />;
}

const MARKERS = {
  chosen: "M-.5-.5h1v1h-1z",
  best: "M-.41 0a.41.41 0 1 0 .82 0a.41.41 0 1 0-.82 0z",
};

interface MarkerProps {
  kind: keyof typeof MARKERS;
  cell: Cell;
  scale?: number;
}

export function Marker({ kind, cell, scale = 1 }: MarkerProps): VNode {
  return (
    <g transform={`translate(${cell.col + 0.5} ${cell.row + 0.5}) scale(${scale})`}>
      <OutlinedPath kind={kind} path={MARKERS[kind]} />
    </g>
  );
}

/** A line on a wider one of another colour, so that it shows on every shade. */
function OutlinedPath({ kind, path }: { kind: string; path: string }): VNode {
  return (
    <g class="heat-line" data-kind={kind}>
      <path d={path} />
      <path d={path} />
    </g>
  );
}
