/** Turns the arguments of `solo` into a board, or fails with the classic game's message. */
import { createBoard, type Board } from "../../../shared/game/board.ts";
import type { Ship } from "../../../shared/game/ship.ts";
import { LIMITS } from "../../../shared/core/limits.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";
import { randomShips } from "../random-ships.ts";
import { readInteger } from "./integer.ts";

const DEFAULT_FLEET = [5, 4, 3, 2, 2];
const FILE_RULES = { fleet: "any", touching: true, requireCount: true, shortestShip: 2 } as const;

export async function setUpBoard([sizeText = "", file, ...extra]: string[]): Promise<Board> {
  const { minSize, maxSize } = LIMITS;
  const size = readInteger(sizeText);
  if (size === null || extra.length > 0) throw usageError("Usage: battleship solo N [config-file]");
  if (size < minSize) throw usageError(`Board must be at least ${minSize} by ${minSize}.`);
  if (size > maxSize) throw usageError(`Board must be at most ${maxSize} by ${maxSize}.`);
  const ships = file === undefined ? randomShips(size, DEFAULT_FLEET) : await loadShips(file, size);
  return createBoard(size, ships);
}

function usageError(message: string): Failure {
  return new Failure(message, { status: USAGE_STATUS });
}

async function loadShips(file: string, size: number): Promise<Ship[]> {
  const { loadFleetFile } = await import("../fleet-file.ts");
  const loaded = await loadFleetFile(file, { size, ...FILE_RULES });
  if (loaded.ok) return loaded.value.ships;
  const { message, details } = loaded.error;
  throw new Failure(describeFault(details?.cause, file), { detail: message });
}

function describeFault(cause: string | undefined, file: string): string {
  switch (cause) {
    case "unreadable":
      return `Cannot open file ${file}.`;
    case "bad-count":
      return `Incorrect number of ships in file ${file}.`;
    case "bad-length":
      return `Illegal ship size in file ${file}.`;
    case "overlap":
    case "off-board":
      return `Overlapping or out-of-bounds ships in file ${file}.`;
    default:
      return `File ${file} has corrupted contents.`;
  }
}
