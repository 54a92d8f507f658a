/** Opens new local games. */
import type { Result } from "../../../../shared/core/result.ts";
import { resolveRules } from "../../../../shared/game/resolve-rules.ts";
import type { RulesRequest } from "../../../../shared/game/rules.ts";
import { bySeat } from "../../../../shared/game/seat.ts";
import type { CreateOptions } from "../../../../shared/protocol/commands.ts";
import { randomRoomCode } from "../../../../shared/protocol/room-code.ts";
import { computerOccupant } from "../../../../shared/room/computer.ts";
import type { Occupant, Opening } from "../../../../shared/room/facts.ts";
import { withComputerFleet, type RoomPlan } from "../../../../shared/room/plan.ts";
import { openingFacts } from "../../../../shared/room/seating.ts";
import { BattleshipError } from "../../../sdk/errors.ts";
import { secureRandom } from "../../../sdk/secret.ts";
import { localPath, localRecords } from "../local-games.ts";
import { openProfile } from "../profile.ts";
import type { Records } from "../storage.ts";
import { entryOf, replay, type GameLog } from "./log.ts";
import { dropOldGames, saveGame } from "./store.ts";

/** Gives the game's path. */
export function startAgainstComputer(
  { rules, seat = 0, opponent = "medium" }: CreateOptions,
  records = localRecords,
): string {
  const name = openProfile(records).name();
  const occupants = bySeat((each) =>
    each === seat ? person("first", name) : computerOccupant(opponent),
  );
  return localPath(openGame(records, { opening: openingOf(rules), occupants }));
}

/** Gives the game's path. The first player fires first in a duel, and hides in a hunt. */
export function startForTwo(
  rules: RulesRequest,
  [first, second]: [string, string],
  records = localRecords,
): string {
  const occupants = [person("first", first), person("second", second)] as const;
  return localPath(openGame(records, { opening: openingOf(rules), occupants }));
}

/** Gives the game's code. */
export function openGame(records: Records, plan: RoomPlan): string {
  const { opening, occupants, placed } = orThrow(withComputerFleet(plan, secureRandom));
  const log: GameLog = {
    code: randomRoomCode(secureRandom),
    opening,
    openedAt: Date.now(),
    seed: secureRandom(2 ** 32),
    holder: null,
    entries: openingFacts(opening, occupants, placed).map((fact) => entryOf(fact, 0)),
  };
  dropOldGames(records, opening.previous);
  saveGame(records, log, replay(log));
  return log.code;
}

/** Fails as the SDK does when the server refuses. */
export function orThrow<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new BattleshipError(result.error);
  return result.value;
}

function openingOf(request?: RulesRequest): Opening {
  return {
    rules: orThrow(resolveRules(request)),
    origin: "invitation",
    listed: false,
    watchable: false,
    previous: null,
    disposable: false,
    noChat: true,
  };
}

function person(player: string, name: string): Occupant {
  return { player, name: name.trim() || null, bot: null };
}
