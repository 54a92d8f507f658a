/** The two requests that a program is sent, and the checks of its answers. */
import { z } from "zod";
import type { ShotResult } from "../../../shared/game/board.ts";
import { cellIndex, isOnBoard, type Cell } from "../../../shared/game/cell.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import type { Rules } from "../../../shared/game/rules.ts";
import { DIRECTIONS, type Ship } from "../../../shared/game/ship.ts";
import type { Placement } from "../../../shared/protocol/commands.ts";
import { Forfeit, quote, type Program } from "./program.ts";

/** What a shooter knows. `lengths` is the whole target fleet, sunk ships included. */
export interface Position {
  size: number;
  lengths: readonly number[];
  shotsDue: number;
  shots: readonly (Cell & { result: ShotResult })[];
  sunk: readonly Ship[];
}

const CELL = z.object({ row: z.int(), col: z.int() });
const SHIP = CELL.extend({ direction: z.enum(DIRECTIONS), length: z.int() });
const FLEET = z.object({ ships: z.array(SHIP).optional(), random: z.boolean().optional() });
const SHOTS = z.object({ cells: z.array(CELL) });

export async function askToPlace(program: Program, rules: Rules): Promise<Placement> {
  const line = await program.ask({ type: "place", rules });
  const { ships, random = false } = readAnswer(line, "place", FLEET);
  if (random === (ships !== undefined)) {
    throw invalidAnswer("place", line, 'It must have either "ships" or "random": true');
  }
  if (!ships) return { random: true };
  const fleet = checkFleet(ships, rules);
  if (!fleet.ok) throw new Forfeit(`It placed an illegal fleet. ${fleet.error.message}`);
  return { ships: fleet.value };
}

export async function askToFire(program: Program, position: Position): Promise<Cell[]> {
  const { size, lengths, shotsDue } = position;
  // Field by field, so that nothing else in a view can reach the program.
  const shots = position.shots.map(({ row, col, result }) => ({ row, col, result }));
  const sunk = position.sunk.map(({ row, col, direction, length }) => {
    return { row, col, direction, length };
  });
  const line = await program.ask({ type: "fire", size, lengths, shotsDue, shots, sunk });
  const { cells } = readAnswer(line, "fire", SHOTS);
  const fault = findIllegalShot(cells, position);
  if (fault) throw new Forfeit(`It fired illegally: ${fault}.`);
  return cells;
}

function findIllegalShot(cells: Cell[], { size, shotsDue, shots }: Position): string | null {
  if (cells.length !== shotsDue) {
    return `the number of cells was ${cells.length}, and shotsDue was ${shotsDue}`;
  }
  const tried = new Set(shots.map((shot) => cellIndex(shot, size)));
  for (const cell of cells) {
    const name = `row ${cell.row}, col ${cell.col}`;
    if (!isOnBoard(cell, size)) return `${name} is off the ${size} by ${size} board`;
    if (tried.has(cellIndex(cell, size))) return `it had already fired at ${name}`;
    tried.add(cellIndex(cell, size));
  }
  return null;
}

function readAnswer<Answer>(line: string, type: string, schema: z.ZodType<Answer>): Answer {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw new Forfeit(`Its answer to "${type}" is not JSON: ${quote(line)}.`);
  }
  const answer = schema.safeParse(json);
  if (answer.success) return answer.data;
  const [fault = ""] = answer.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw invalidAnswer(type, line, fault);
}

function invalidAnswer(type: string, line: string, fault: string): Forfeit {
  return new Forfeit(`Its answer to "${type}" is not valid: ${quote(line)}. ${fault}.`);
}
