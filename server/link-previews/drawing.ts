/** The pictures of shared links, as SVG. They hold no text, so they need no font and no escaping. */
import { cellIndex, type Cell } from "../../shared/game/cell.ts";
import { CLASSIC_FLEET } from "../../shared/game/rules.ts";
import { opponentOf, type Seat } from "../../shared/game/seat.ts";
import { shapeOf, UNITS_PER_CELL } from "../../shared/game/ship-shapes.ts";
import { cellsOf, longestFirst, type Ship } from "../../shared/game/ship.ts";
import type { Shot, View } from "../../shared/protocol/view.ts";
import { fleetOwners } from "../../shared/summary/players.ts";

export const PICTURE = { width: 800, height: 420 };

/** The web app's light theme. */
const COLOURS = {
  ...{ page: "#f4eedf", ink: "#13263c", brass: "#dab566", signal: "#cf2f1e", flame: "#ffbe45" },
  ...{ sea: "#d5e8ee", seaLine: "#a3c2d0", seaInk: "#2f6288" },
  ...{ hull: "#8798a8", deck: "#4c6076", fitting: "#f1efe6", sunk: "#483d40" },
};

const BOARD_PX = 350;
const GAP_PX = 34;
const LISTED_SHIPS = 5;
/** On a wider board, marks and ships are plain squares, which are quick to draw. */
const MAX_DETAILED_SIZE = 20;

/** `view` must be a spectator's. Seat 0's fleet is on the left. */
export function drawBoards(view: View): string {
  const boards = fleetOwners(view).map(
    (owner) => `<g transform="scale(${BOARD_PX / view.rules.size})">${drawFleet(view, owner)}</g>
      <path d="M0 0h${BOARD_PX}v${BOARD_PX}H0z" fill="none" stroke="${COLOURS.ink}" stroke-width="4"/>`,
  );
  // Until firing begins the boards are empty, so one will do.
  const panels = view.phase === "placing" ? [boards[0], drawShipsToPlace(view)] : boards;
  const left = (PICTURE.width - panels.length * (BOARD_PX + GAP_PX) + GAP_PX) / 2;
  const top = (PICTURE.height - BOARD_PX) / 2;
  const placed = panels.map(
    (panel, index) =>
      `<g transform="translate(${left + index * (BOARD_PX + GAP_PX)} ${top})">${panel}</g>`,
  );
  return framed(placed.join(""));
}

/** Of a large fleet, one ship of each length. */
function drawShipsToPlace({ rules: { fleet } }: View): string {
  const all = longestFirst(fleet === "any" ? CLASSIC_FLEET : fleet);
  const lengths = all.length > LISTED_SHIPS ? [...new Set(all)] : all;
  const top = (LISTED_SHIPS - lengths.length) / 2;
  const ships = lengths.map((length, index) =>
    drawShip({ row: top + index, col: (LISTED_SHIPS - length) / 2, direction: "E", length }, false),
  );
  return `<g transform="scale(${BOARD_PX / LISTED_SHIPS})">${ships.join("")}</g>`;
}

/** Three ships on a podium. It is the same for every tournament. */
export function drawPodium(): string {
  const steps = [
    { x: 70, height: 130, length: 3 },
    { x: 290, height: 200, length: 4 },
    { x: 510, height: 80, length: 2 },
  ].map(({ x, height, length }) => {
    const y = 350 - height;
    return `<path d="M${x} ${y}h220v${height}H${x}z" fill="${length === 4 ? COLOURS.brass : COLOURS.sea}"
        stroke="${COLOURS.ink}" stroke-width="4"/>
      <g transform="translate(${x + 110 - length * 26} ${y - 58}) scale(52)">
        ${drawShip({ row: 0, col: 0, direction: "E", length }, false)}
      </g>`;
  });
  const pennant = `<path d="M400 96V30l64 17-64 17" fill="${COLOURS.signal}" stroke="${COLOURS.ink}"
    stroke-width="4" stroke-linejoin="round"/>`;
  return framed(`<g transform="translate(0 20)">${pennant}${steps.join("")}</g>`);
}

function framed(content: string): string {
  const { width, height } = PICTURE;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <path d="M0 0h${width}v${height}H0z" fill="${COLOURS.page}"/>${content}</svg>`;
}

/** In cells. */
function drawFleet({ rules: { size }, seats }: View, owner: Seat): string {
  const { shots = [], sunk = [] } = seats[opponentOf(owner)] ?? {};
  const indexOf = (cell: Cell): number => cellIndex(cell, size);
  const sunkCells = new Set(sunk.flatMap(cellsOf).map(indexOf));
  const afloat = seats[owner]?.ships?.filter((ship) => !sunkCells.has(indexOf(ship))) ?? [];
  const misses = shots.filter(({ result }) => result === "miss");
  const hits = shots.filter((shot) => shot.result !== "miss" && !sunkCells.has(indexOf(shot)));
  const sea = `<path d="M0 0h${size}v${size}H0z" fill="${COLOURS.sea}"/>`;
  if (size > MAX_DETAILED_SIZE) {
    return [
      sea,
      drawSquares(misses, COLOURS.seaLine),
      drawSquares(afloat.flatMap(cellsOf), COLOURS.deck),
      drawSquares([...hits, ...sunk.flatMap(cellsOf)], COLOURS.signal),
    ].join("");
  }
  const lines = Array.from({ length: size }, (_, at) => `M${at} 0v${size}M0 ${at}h${size}`);
  return [
    sea,
    `<path d="${lines.join("")}" stroke="${COLOURS.seaLine}" stroke-width="0.03"/>`,
    ...afloat.map((ship) => drawShip(ship, false)),
    ...sunk.map((ship) => drawShip(ship, true)),
    ...misses.map((shot) => drawDisc(shot, 0.13, COLOURS.seaInk)),
    ...hits.map(
      (shot) => drawDisc(shot, 0.33, COLOURS.signal) + drawDisc(shot, 0.13, COLOURS.flame),
    ),
  ].join("");
}

function drawSquares(cells: Cell[], fill: string): string {
  const path = cells.map(({ row, col }) => `M${col} ${row}h1v1h-1z`).join("");
  return `<path d="${path}" fill="${fill}" shape-rendering="crispEdges"/>`;
}

function drawDisc({ row, col }: Shot, radius: number, fill: string): string {
  return `<circle cx="${col + 0.5}" cy="${row + 0.5}" r="${radius}" fill="${fill}"/>`;
}

/** A ship in normal form. */
function drawShip({ row, col, direction, length }: Ship, isSunk: boolean): string {
  const { hull, deck, markings, guns, fittings, openings } = shapeOf(length);
  const { ink, signal, sunk } = COLOURS;
  const light = isSunk ? COLOURS.hull : COLOURS.fitting;
  const turn = direction === "S" ? "rotate(90 0.5 0.5)" : "";
  return `<g transform="translate(${col} ${row}) ${turn} scale(${1 / UNITS_PER_CELL})" fill="none">
    <path d="${hull}" fill="${isSunk ? signal : COLOURS.hull}" stroke="${isSunk ? signal : ink}" stroke-width="1.4"/>
    <path d="${deck}" fill="${isSunk ? sunk : COLOURS.deck}"/>
    <path d="${markings}${guns}" stroke="${light}" stroke-width="1.2"/>
    <path d="${fittings}" fill="${light}"/><path d="${openings}" fill="${ink}"/>
  </g>`;
}
