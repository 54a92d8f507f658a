/** The one reader of fleet files, for the browser, the server and the terminal. */
import { findFleetFault, type FleetRules } from "../game/fleet.ts";
import { lengthsOf, longestFirst, normaliseShip, type Ship } from "../game/ship.ts";
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { readAnyFormat } from "./format.ts";
import { describeProblem } from "./problems.ts";
import { FileFault, USUAL_SIZE, type Reading } from "./reading.ts";
import { linesOf } from "./text.ts";

export interface FleetFile {
  /** In normal form, and in the file's order. */
  ships: Ship[];
  /** The size that was asked for; else a grid's own; else 10. */
  size: number;
}

/** The rules, and what the solo game asks on top of them. */
export interface ReadOptions extends Partial<FleetRules> {
  /** Whether a ship list must start with its count. */
  requireCount?: boolean;
  shortestShip?: number;
}

/**
 * Reads a fleet in any of the five formats. Pass bytes where you have them, so that the encoding
 * can be told. A refusal is `bad-file` or `too-large`, with `details.cause`, the finer
 * `details.problem` and, where one line is at fault, `details.line`.
 */
export function readFleetFile(
  content: string | Uint8Array,
  { size, fleet, touching }: Partial<FleetRules> = {},
): Result<FleetFile> {
  return readFleet(content, { size, fleet, touching });
}

/** `readFleetFile`, with the options that the package does not export. */
export function readFleet(
  content: string | Uint8Array,
  options: ReadOptions = {},
): Result<FleetFile> {
  const { fleet = "any", touching = true, requireCount = false, shortestShip = 1 } = options;
  try {
    const reading = readAnyFormat(linesOf(content), { size: options.size, fleet, requireCount });
    const size = options.size ?? reading.size ?? USUAL_SIZE;
    checkLengths(reading, shortestShip);
    checkRules(reading, { size, fleet, touching });
    return accept({ ships: reading.ships.map(normaliseShip), size });
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    const { line, problem } = error;
    const { cause, message } = describeProblem(problem);
    const code = cause === "too-large" ? cause : "bad-file";
    if (line === null) return refuse(code, message, { cause, problem });
    return refuse(code, `line ${line}: ${message}`, { cause, line, problem });
  }
}

function checkLengths({ ships }: Reading, shortest: number): void {
  const longest = LIMITS.maxShipLength;
  const ship = ships.find(({ length }) => length < shortest || length > longest);
  if (!ship) return;
  throw new FileFault(ship.line, {
    code: "bad-length",
    min: shortest,
    max: longest,
    text: String(ship.length),
  });
}

function checkRules({ ships, nameCell }: Reading, rules: FleetRules): void {
  const fault = findFleetFault(ships, rules);
  if (!fault) return;
  if (fault.cause === "wrong-lengths") {
    const needed = rules.fleet === "any" ? [] : longestFirst(rules.fleet);
    throw new FileFault(null, { code: "wrong-lengths", needed, found: lengthsOf(ships) });
  }
  const ship = "ship" in fault ? ships[fault.ship] : undefined;
  if (!ship) throw new FileFault(null, { code: "no-ships" });
  if (!("other" in fault)) {
    throw new FileFault(ship.line, { code: "off-board", cell: nameCell(ship), size: rules.size });
  }
  const otherLine = ships[fault.other]?.line ?? ship.line;
  const cell = nameCell(fault.cell);
  if (otherLine !== ship.line)
    throw new FileFault(ship.line, { code: fault.cause, cell, otherLine });
  throw new FileFault(ship.line, {
    code: `${fault.cause}-in-line`,
    cell,
    ship: fault.ship + 1,
    other: fault.other + 1,
  });
}
