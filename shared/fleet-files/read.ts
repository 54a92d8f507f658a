/** The one reader of fleet files, for the browser, the server and the terminal. */
import { findFleetFault, listLengths, type FleetRules } from "../game/fleet.ts";
import { lengthsOf, normaliseShip, type Ship } from "../game/ship.ts";
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { readAnyFormat } from "./format.ts";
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
 * can be told. A refusal is `bad-file` or `too-large`, with `details.cause` and, where one line is
 * at fault, `details.line`.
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
    const { cause, line, message } = error;
    const code = cause === "too-large" ? cause : "bad-file";
    return refuse(code, message, line === null ? { cause } : { cause, line });
  }
}

function checkLengths({ ships }: Reading, shortest: number): void {
  const longest = LIMITS.maxShipLength;
  const ship = ships.find(({ length }) => length < shortest || length > longest);
  if (!ship) return;
  const text = `a ship must be ${shortest} to ${longest} cells long, not ${ship.length}`;
  throw new FileFault("bad-length", ship.line, text);
}

function checkRules({ ships, nameCell }: Reading, rules: FleetRules): void {
  const fault = findFleetFault(ships, rules);
  if (!fault) return;
  if (fault.cause === "wrong-lengths") {
    const has = listLengths(lengthsOf(ships));
    const text = `this room needs ships of ${listLengths(rules.fleet)}; the file has ${has}`;
    throw new FileFault(fault.cause, null, text);
  }
  const ship = "ship" in fault ? ships[fault.ship] : undefined;
  if (!ship) throw new FileFault("no-ships", null, "the file has no ships");
  if (!("other" in fault)) {
    const text = `the ship at ${nameCell(ship)} leaves the ${rules.size} by ${rules.size} board`;
    throw new FileFault("off-board", ship.line, text);
  }
  const otherLine = ships[fault.other]?.line ?? ship.line;
  const [one, other] =
    otherLine === ship.line
      ? [`ship ${fault.ship + 1}`, `ship ${fault.other + 1}`]
      : ["the ship", `the ship of line ${otherLine}`];
  const where = `${other} at ${nameCell(fault.cell)}`;
  const text =
    fault.cause === "overlap"
      ? `${one} overlaps ${where}`
      : `${one} touches ${where}, and in this room ships may not touch`;
  throw new FileFault(fault.cause, ship.line, text);
}
