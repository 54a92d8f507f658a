/** The rooms of a tournament's pairings: opening them, and finding how their games stand. */
import { accept, type Result } from "../../shared/core/result.ts";
import { randomSalt } from "../../shared/game/commitment.ts";
import { bySeat, SEATS } from "../../shared/game/seat.ts";
import type { Ship } from "../../shared/game/ship.ts";
import { decide } from "../../shared/room/decide.ts";
import type { Fact, Opening } from "../../shared/room/facts.ts";
import { unpackShot } from "../../shared/room/packed-shot.ts";
import { RACE_FLEET } from "../../shared/room/player-id.ts";
import { occupantOf, type RoomState } from "../../shared/room/state.ts";
import { decideRaceEnd, resultOf, type GameResult } from "../../shared/room/tournament-game.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { inBackgroundRoom } from "../rooms/background.ts";
import { commit, refresh } from "../rooms/live/commit.ts";
import type { LiveRoom } from "../rooms/live/live-room.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import { NewerFormatError } from "../rooms/log/errors.ts";
import { openRoomAt, type RoomPlan } from "../rooms/open.ts";
import { StoreError } from "../store/store.ts";
import type { StoredPairing, Tournament } from "./copy.ts";

/**
 * A game as its room shows it. `lost` if the room is gone, is damaged, is another's, or was undone
 * by a failover. `newer` if it goes on in a format that only an upgraded node can read.
 */
export type Finding =
  | "lost"
  | "newer"
  | {
      /** Null while it runs, and until its end is safe from a failover. */
      result: GameResult | null;
      wasNeverBegun: boolean;
      /** Seat 1's, in a race. */
      cells: number[];
      hits: number;
    };

const ROOMS_AT_ONCE = 25;

export function runningIn({ pairings }: Tournament): StoredPairing[] {
  return pairings.filter(({ stage, outcome }) => stage === "opened" && outcome === null);
}

/** A few at a time, so that other games go on. */
export async function forEachRoom<T>(
  pairings: StoredPairing[],
  work: (pairing: StoredPairing, room: string) => Promise<T>,
): Promise<[StoredPairing, T][]> {
  const done: [StoredPairing, T][] = [];
  for (let at = 0; at < pairings.length; at += ROOMS_AT_ONCE) {
    const batch = pairings.slice(at, at + ROOMS_AT_ONCE).map(async (pairing) => {
      return [pairing, await work(pairing, pairing.room ?? "")] as [StoredPairing, T];
    });
    done.push(...(await Promise.all(batch)));
    await new Promise(setImmediate);
  }
  return done;
}

/** False if the code is another room's. */
export async function openGame(
  rooms: Rooms,
  state: Tournament,
  pairing: StoredPairing,
): Promise<boolean> {
  const opened = await openRoomAt(rooms, planOf(state, pairing), pairing.room ?? "");
  if (!opened.ok) throw new StoreError(opened.error.message);
  return opened.value;
}

/** It resigns for an entrant who has been removed. At the tournament's end it stops a race's hunt. */
export async function lookAtGame(
  rooms: Rooms,
  state: Tournament,
  pairing: StoredPairing,
  isEnding: boolean,
): Promise<Finding> {
  const removed = SEATS.find(
    (seat) => state.entrants[(pairing.seats[seat] ?? 0) - 1]?.status === "removed",
  );
  function intervene(game: RoomState): Fact[] {
    if (isEnding && game.sealed) return decideRaceEnd(game);
    if (removed === undefined) return [];
    const resigned = decide(
      game,
      occupantOf(game, removed).player,
      { type: "resign" },
      secureRandom,
    );
    return resigned.ok ? resigned.value : [];
  }
  let unreadable: Finding = "lost";
  function noteNewer(error: unknown): never {
    if (error instanceof NewerFormatError) unreadable = "newer";
    throw error;
  }
  const found = await inBackgroundRoom(
    rooms,
    pairing.room ?? "",
    async (room): Promise<Result<Finding>> => {
      // A room that is followed here keeps itself current.
      const followed = isEnding || room.followers.isEmpty ? null : room.state;
      const game =
        followed && followed.phase !== "ended" ? followed : await refresh(room).catch(noteNewer);
      if (game?.tournament !== state.row.code) return accept("lost");
      const reply = (latest: RoomState): Result<Finding> =>
        accept(findingIn(room, latest, isEnding));
      if (intervene(game).length === 0) return reply(game);
      return commit(room, { key: null, decide: (latest) => accept(intervene(latest)), reply });
    },
  );
  return found === "unreadable" ? unreadable : found;
}

function findingIn(room: LiveRoom, game: RoomState, isEnding: boolean): Finding {
  const result = game.endedAt === null ? undefined : resultOf(game);
  if (result === null) return "lost";
  const isSafe = isEnding || room.now() - (game.endedAt ?? 0) >= room.context.store.replicationMs;
  const shots = game.rules.mode === "hunt" ? occupantOf(game, 1).shots.map(unpackShot) : [];
  return {
    result: result && isSafe ? result : null,
    wasNeverBegun: game.abortCause === "timeout",
    cells: shots.map(({ row, col }) => row * game.rules.size + col),
    hits: shots.filter((shot) => shot.result !== "miss").length,
  };
}

function planOf({ row, settings, entrants }: Tournament, { seats }: StoredPairing): RoomPlan {
  const ships = row.fleet === null ? null : (JSON.parse(row.fleet) as Ship[]);
  const opening: Opening = {
    ...{ rules: settings.rules, origin: "tournament", tournament: row.code, previous: null },
    ...{ listed: row.listed === 1 && !ships, watchable: !ships, disposable: row.disposable === 1 },
    ...(settings.rated && { rated: true }),
    ...(ships && { sealed: true }),
    ...((!settings.chat || ships) && { noChat: true }),
  };
  const occupants = bySeat((seat) => {
    const { player = RACE_FLEET, name = null } = entrants[(seats[seat] ?? 0) - 1] ?? {};
    return { player, name, bot: null };
  });
  if (!ships) return { opening, occupants };
  return {
    opening,
    occupants,
    placed: { type: "placed", seat: 0, ships, salt: randomSalt(secureRandom) },
  };
}
