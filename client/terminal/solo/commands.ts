/** The commands of the solo game. Each gives the lines to print. */
import { fireAt, wasFiredAt, type Board, type ShotResult } from "../../../shared/game/board.ts";
import { isOnBoard } from "../../../shared/game/cell.ts";
import { statsLines } from "../stats.ts";
import type { Grid } from "./grid.ts";
import { readInteger } from "./integer.ts";

export interface Game {
  readonly board: Board;
  readonly grid: Grid;
  hits: number;
  over: boolean;
}

interface Command {
  readonly argumentCount: number;
  readonly run: (game: Game, ...args: string[]) => string[];
}

const COMMANDS = new Map<string, Command>([
  ["view", { argumentCount: 1, run: view }],
  ["fire", { argumentCount: 2, run: fire }],
  ["stats", { argumentCount: 0, run: stats }],
  ["help", { argumentCount: 0, run: help }],
  ["quit", { argumentCount: 0, run: quit }],
]);

const ANNOUNCEMENTS: Record<ShotResult, string[]> = {
  miss: ["Miss!"],
  hit: ["Hit!"],
  sunk: ["Hit!", "Sunk!"],
};

/** `line` is in lower case, with single spaces. */
export function runCommand(game: Game, line: string): string[] {
  const [name, ...args] = line.split(" ");
  if (!name) return [];
  const command = COMMANDS.get(name);
  if (!command) return ["Illegal command."];
  if (args.length !== command.argumentCount) return ["Wrong number of arguments."];
  return command.run(game, ...args);
}

function view({ grid }: Game, what: string): string[] {
  return what === "board" || what === "ships" ? grid.draw(what) : ["Can only view board or ships."];
}

function fire(game: Game, row: string, col: string): string[] {
  const lines = [...resolveShot(game, row, col), ...game.grid.draw("board")];
  return game.over ? [...lines, ...stats(game)] : lines;
}

function resolveShot(game: Game, row: string, col: string): string[] {
  const { board, grid } = game;
  const cell = { row: readInteger(row) ?? NaN, col: readInteger(col) ?? NaN };
  if (!isOnBoard(cell, board.size)) return ["Illegal coordinates."];
  if (wasFiredAt(board, cell)) return ["Coordinates previously fired upon."];
  const result = fireAt(board, cell);
  grid.markShot(cell);
  if (result !== "miss") game.hits++;
  game.over = board.afloat === 0;
  return game.over ? [...ANNOUNCEMENTS[result], "You win!"] : ANNOUNCEMENTS[result];
}

function stats({ board, hits }: Game): string[] {
  return statsLines({ fired: board.fired.size, hits, sunk: board.ships.length - board.afloat });
}

function help(): string[] {
  return [
    "Possible commands:",
    "view board - displays the user's board",
    "view ships - displays the placement of the ships",
    "fire r c - fires a missile at the cell at [r,c]",
    "stats - prints out the game statistics",
    "quit - exits the game",
  ];
}

function quit(game: Game): string[] {
  game.over = true;
  return [];
}
