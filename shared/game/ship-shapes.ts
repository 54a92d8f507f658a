/** Our ships from above, bow to the right, as SVG paths on a grid of 40 to the cell. */

export const UNITS_PER_CELL = 40;

/** The layers of a drawing, from the waterline up. */
export interface ShipShape {
  hull: string;
  deck: string;
  /** Painted lines. */
  markings: string;
  guns: string;
  /** Turrets, bridges and aircraft. */
  fittings: string;
  /** Funnels, hatches and windows. */
  openings: string;
}

function box(x: number, y: number, width: number, height: number): string {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

function disc(x: number, y: number, r: number): string {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

/** `facing` is 1 for the bow and -1 for the stern. */
function turret(x: number, r: number, facing: number): string {
  const [run, side] = [r * facing, r * 0.6];
  return `M${x} ${20 - r}l${run} ${r - side}v${2 * side}l${-run} ${r - side}c${-1.4 * run} 0 ${-1.4 * run} ${-2 * r} 0 ${-2 * r}z`;
}

function barrels(x: number, reach: number, offsets: number[]): string {
  return offsets.map((offset) => `M${x} ${20 + offset}h${reach}`).join("");
}

function aircraft(x: number, y: number): string {
  return `M${x} ${y}l-5-1.4-5-4.6h-2l1 4.6-3-1.6v6l3-1.6-1 4.6h2l5-4.6z`;
}

const LAUNCH: ShipShape = {
  hull: "M6 13q-1.5 7 0 14 20 4 30-7Q26 9 6 13z",
  deck: "M9 15.5v9q15 2.5 22-4.5-7-7-22-4.5z",
  markings: "",
  guns: "",
  fittings: "M14 16h7q4 4 0 8h-7z",
  openings: "M20 17.5q2 2.5 0 5z",
};

const PATROL_BOAT: ShipShape = {
  hull: "M6 11q-2 9 0 18l34 1q24-1 36-10-12-9-36-10z",
  deck: "M9 14v12l31 1q19-1 29-7-10-6-29-7z",
  markings: "M12 17h7m-7 3h7m-7 3h7",
  guns: barrels(55, 10, [0]),
  fittings: `M24 14.5h16l6 3v5l-6 3H24z${disc(55, 20, 3.5)}`,
  openings: `M39 16.5l4 2v3l-4 2z${disc(30, 20, 2)}`,
};

const DESTROYER: ShipShape = {
  hull: "M6 13q-3 7 0 14 25 4 58 3.5 34-1 53-10.5-19-9.5-53-10.5Q31 9 6 13z",
  deck: "M8 15.5v9q24 3.5 56 3 29-1 45-7.5-16-6.5-45-7.5-32-.5-56 3z",
  markings: "",
  guns: barrels(90, 14, [-1.5, 1.5]) + barrels(24, -13, [0]),
  fittings: `${turret(90, 5, 1)}${turret(24, 4.5, -1)}${box(35, 15.5, 29, 9)}M64 13.5h10l6 4v5l-6 4H64z`,
  openings: `${disc(43, 20, 2.8)}${disc(55, 20, 2.8)}M73 16l4 2.5v3L73 24z`,
};

const BATTLESHIP: ShipShape = {
  hull: "M4 20Q5 8 52 6h40q42 2 65 14-23 12-65 14H52Q5 32 4 20z",
  deck: "M8 20Q10 11 52 9h40q36 2 57 11-21 9-57 11H52Q10 29 8 20z",
  markings: "",
  guns: barrels(125, 16, [-2, 2]) + barrels(102, 17, [-3, 0, 3]) + barrels(34, -19, [-3, 0, 3]),
  fittings: `${turret(125, 5.5, 1)}${turret(101, 7, 1)}${turret(35, 7, -1)}M48 16l5-3h23l2-2h6l6 6v6l-6 6h-6l-2-2H53l-5-3z${disc(58, 10, 2)}${disc(68, 10, 2)}${disc(58, 30, 2)}${disc(68, 30, 2)}`,
  openings: `${disc(58, 20, 3.6)}${disc(69, 20, 3.6)}M82 15l4.5 3.5v3L82 25z`,
};

const CARRIER: ShipShape = {
  hull: "M4 10l24-1 8-5h94l12 6 50 3q7 7 0 14l-50 3-10 6H40l-10-5-26-1z",
  deck: "M7 12.5l22-1 8-5h92l12 6 49 3v9l-49 3-10 6H41l-10-5-24-1z",
  markings:
    "M11 16v2m0 1.5v2m0 1.5v2M18 16.5 124 9M18 25l110-8M26 20.2l9-.6m7-.5 9-.7m7-.5 9-.6m7-.5 9-.7m7-.5 9-.6m7-.5 9-.7M160 17.5h26m-26 5h26",
  guns: "",
  fittings: `M96 27h26l4 3v5H96z${aircraft(156, 20)}${aircraft(66, 28)}${aircraft(86, 27.5)}`,
  openings: `${disc(103, 31, 2)}${box(116, 29.5, 4, 3)}`,
};

const BY_LENGTH = [LAUNCH, PATROL_BOAT, DESTROYER, BATTLESHIP];

export function shapeOf(length: number): ShipShape {
  return BY_LENGTH[length - 1] ?? CARRIER;
}
