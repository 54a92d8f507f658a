/**
 * The one reader of fleet files, for the browser, the server and the terminal. Each format's reader
 * accounts for every line, as data, label, title or comment, or refuses the file there.
 */
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { findFleetFault, type FleetRules } from "../game/fleet.ts";
import { lengthsOf, longestFirst, normaliseShip, type Ship } from "../game/ship.ts";
import { readGrid } from "./grid.ts";
import { readJson } from "./json.ts";
import { readList } from "./list.ts";
import type { ReadingNote } from "./notes.ts";
import { describeProblem } from "./problems.ts";
import { FileFault, nameCell, USUAL_SIZE, type Reading } from "./reading.ts";
import { linesOf } from "./text.ts";

export interface FleetFile {
  /** In normal form, and in the file's order. */
  ships: Ship[];
  /** The size that was asked for; else a grid's own; else 10. */
  size: number;
  /** The format, and each choice that the reader made. */
  howRead: ReadingNote[];
}

type Content = string | Uint8Array;
/** The rules, and what the solo game asks on top of them. */
export type ReadOptions = Partial<FleetRules & { requireCount: boolean; shortestShip: number }>;

/**
 * Reads a fleet in any of the formats. Pass bytes where you have them, so that the encoding can be
 * told. A refusal is `bad-file` or `too-large`, with `details.cause`, the finer `details.problem`
 * and, where one line is at fault, `details.line`.
 */
export function readFleetFile(
  content: Content,
  { size, fleet, touching }: Partial<FleetRules> = {},
): Result<FleetFile> {
  return readFleet(content, { size, fleet, touching });
}

/** `readFleetFile`, with the options that the package does not export. */
export function readFleet(content: Content, options: ReadOptions = {}): Result<FleetFile> {
  const { fleet = "any", touching = true, requireCount = false, shortestShip = 1 } = options;
  try {
    const lines = linesOf(content);
    const reading =
      readJson(lines, fleet) ??
      readList(lines, fleet, requireCount) ??
      readGrid(lines, fleet, options.size);
    const size = options.size ?? reading.size ?? USUAL_SIZE;
    checkRules(reading, { size, fleet, touching }, shortestShip);
    return accept({ ships: reading.ships.map(normaliseShip), size, howRead: reading.notes });
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    const { line, problem } = error;
    const { cause, message } = describeProblem(problem);
    const code = cause === "too-large" ? cause : "bad-file";
    if (line === null) return refuse(code, message, { cause, problem });
    return refuse(code, `line ${line}: ${message}`, { cause, line, problem });
  }
}

function checkRules({ ships, origin, notes }: Reading, rules: FleetRules, min: number): void {
  const max = LIMITS.maxShipLength;
  const odd = ships.find(({ length }) => length < min || length > max);
  if (odd) throw new FileFault(odd.line, { code: "bad-length", min, max, text: `${odd.length}` });
  const fault = findFleetFault(ships, rules);
  if (!fault) return;
  if (fault.cause === "wrong-lengths" && rules.fleet !== "any") {
    const [needed, found] = [longestFirst(rules.fleet), lengthsOf(ships)];
    throw new FileFault(null, { code: "wrong-lengths", needed, found });
  }
  const ship = "ship" in fault ? ships[fault.ship] : undefined;
  if (!ship) throw new FileFault(null, { code: "no-ships" });
  if ("other" in fault) {
    const [cell, otherLine] = [nameCell(fault.cell, origin), ships[fault.other]?.line ?? 1];
    throw new FileFault(ship.line, { code: fault.cause, cell, otherLine });
  }
  const code = notes.some(({ code }) => code === "from-zero") ? "off-board-from-zero" : "off-board";
  throw new FileFault(ship.line, { code, cell: nameCell(ship, origin), size: rules.size });
}
