/** The computer's choice of shots, which is the same in the worker and in the page. */
import { chooseShots } from "../../../../shared/bots/shooter.ts";
import type { Cell } from "../../../../shared/game/cell.ts";
import { seededRandom } from "../../../../shared/game/random.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import type { ComputerSeat } from "../../../../shared/room/computer.ts";

export interface AimRequest extends ComputerSeat {
  /** A spectator's. */
  view: View;
  seed: number;
}

export function aim({ level, view, seat, seed }: AimRequest): Cell[] {
  return chooseShots(level, view, seat, seededRandom(seed));
}
