/** The home page's picture: a chase drawn on a sea chart. */
import "../../board/drawing.css";
import "./illustration.css";
import type { VNode } from "preact";
import { cellIndex } from "../../../../shared/game/cell.ts";
import { markPaths } from "../../board/marks.ts";
import { ShipArt } from "../../board/ship-art.tsx";
import { UNITS_PER_CELL as CELL } from "../../../../shared/game/ship-shapes.ts";
import { t } from "../../i18n/format.ts";

const [COLS, ROWS] = [18, 8];

const COAST = "M770 168c-52 2-58 38-92 44s-44 30-38 52-30 26-58 34-40 22-46 62h234z";
const ISLET = "M468 22c10-12 34-16 48-8s30 0 32 12-20 12-34 18-58-8-46-22z";

const SHIPS = [
  { col: 4, row: 1, length: 5, isUpright: false, sunk: false },
  { col: 6, row: 4, length: 4, isUpright: false, sunk: false },
  { col: 11, row: 3, length: 3, isUpright: true, sunk: false },
  { col: 3, row: 6, length: 2, isUpright: false, sunk: true },
];

/** As `[col, row, mark]`. */
const SHOTS = [
  [3, 3, "miss"],
  [5, 5, "miss"],
  [7, 6, "miss"],
  [9, 2, "miss"],
  [13, 6, "miss"],
  [6, 3, "miss"],
  [6, 4, "hit"],
  [7, 4, "hit"],
  [3, 6, "sunk"],
  [4, 6, "sunk"],
] as const;
const MARKS = markPaths({
  size: COLS,
  ships: [],
  marks: new Map(SHOTS.map(([col, row, mark]) => [cellIndex({ row, col }, COLS), mark])),
});
const AIM = [8, 4] as const;

/** As `[x, y, fathoms]`. */
const SOUNDINGS = [
  [98, 104, 31],
  [182, 22, 27],
  [178, 186, 24],
  [378, 304, 16],
  [422, 102, 14],
  [500, 222, 11],
  [258, 302, 22],
  [578, 246, 6],
  [660, 184, 4],
  [692, 22, 9],
  [60, 226, 36],
] as const;

export function Illustration(): VNode {
  const at = ([col, row]: readonly [number, number]): string =>
    `translate(${(col + 0.5) * CELL} ${(row + 0.5) * CELL})`;
  const lines = [
    ...Array.from({ length: COLS }, (_, col) => `M${col * CELL} 0v${ROWS * CELL}`),
    ...Array.from({ length: ROWS }, (_, row) => `M0 ${row * CELL}h${COLS * CELL}`),
  ];
  return (
    <svg
      class="illustration"
      viewBox={`0 0 ${COLS * CELL} ${ROWS * CELL}`}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      {["deep-contour", "deep", "shoal-contour", "shoal"].map((band) => (
        <path key={band} class={`illustration-${band}`} d={COAST + ISLET} />
      ))}
      <path class="illustration-grid" d={lines.join("")} />
      <path class="illustration-land" d={COAST + ISLET} />
      {SOUNDINGS.map(([x, y, fathoms]) => (
        <text key={fathoms} x={x} y={y}>
          {fathoms}
        </text>
      ))}
      <Rose />
      {SHIPS.map(({ col, row, length, isUpright, sunk }) => (
        <g
          key={length}
          transform={`${at([col, row])} rotate(${isUpright ? 90 : 0}) translate(${-CELL / 2} ${-CELL / 2})`}
        >
          <ShipArt length={length} sunk={sunk} />
        </g>
      ))}
      <g class="board-marks">
        {MARKS.map(({ key, shape, path }) => (
          <path key={key} data-shape={shape} d={path} />
        ))}
      </g>
      <g class="illustration-aim" transform={at(AIM)}>
        <path d="M0-19a19 19 0 0 1 0 38 19 19 0 0 1 0-38M0-28v16M0 28V12M-28 0h16M28 0H12" />
      </g>
    </svg>
  );
}

function Rose(): VNode {
  return (
    <g class="illustration-rose" transform="translate(616 100)">
      <circle r="58" />
      <circle r="54" class="illustration-degrees" pathLength="360" />
      <circle r="30" />
      {[45, 135, 225, 315, 0, 90, 180, 270].map((bearing) => (
        <g key={bearing} transform={`rotate(${bearing}) scale(${bearing % 90 ? 0.62 : 1})`}>
          <path d="M0 0-9-9 0-64z" />
          <path d="M0 0 9-9 0-64z" class="illustration-shaded" />
        </g>
      ))}
      <text y="-70">{t("home.north")}</text>
    </g>
  );
}
