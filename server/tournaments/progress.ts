/** How a running tournament's rows change: by its games' results, by new pairings, and at its end. */
import { SEATS } from "../../shared/game/seat.ts";
import { randomRoomCode } from "../../shared/protocol/room-code.ts";
import type { NewPairing } from "../../shared/tournament/field.ts";
import { nextPairings } from "../../shared/tournament/schedule.ts";
import { TOURNAMENT_LIMITS } from "../../shared/tournament/settings.ts";
import type { EntrantRow } from "../database/tournament-tables.ts";
import { secureRandom } from "../ops/secure-random.ts";
import type { Changes, StoredPairing, Tournament } from "./copy.ts";
import type { Finding } from "./game-rooms.ts";

/** An entrant who was not there is paused, so that nobody waits for them again. */
export function decideResults(
  state: Tournament,
  findings: [StoredPairing, Finding][],
  now: number,
): Changes {
  const [pairings, entrants]: [StoredPairing[], EntrantRow[]] = [[], []];
  for (const [seen, finding] of findings) {
    const pairing = state.pairings[seen.number - 1];
    if (pairing?.outcome !== null || pairing.room !== seen.room || finding === "newer") continue;
    // Across an outage, the players may never have been told of their room.
    const wasUntold = pairing.createdAt < state.row.resumedAt;
    if (finding === "lost" || (finding.wasNeverBegun && wasUntold)) {
      pairings.push(withNewRoom(state, pairing, now));
      continue;
    }
    const { result, cells, hits } = finding;
    const progress = { ...pairing, fired: cells.length, hits };
    if (!result) {
      if (cells.length !== pairing.fired) pairings.push(progress);
      continue;
    }
    const { outcome, winner, absent } = result;
    const isRace = state.format === "race";
    pairings.push({
      ...progress,
      outcome,
      winner,
      endedAt: now,
      cells: isRace ? JSON.stringify(cells) : null,
    });
    for (const seat of isRace ? [] : absent) {
      const entrant = state.entrants[(pairing.seats[seat] ?? 0) - 1];
      if (entrant?.status === "active") entrants.push({ ...entrant, status: "paused" });
    }
  }
  return { pairings, entrants };
}

/** A tournament that has been played out is given its `endsAt`. */
export function decidePairings(state: Tournament, now: number): Changes {
  const { row, pairings } = state;
  if (row.phase !== "running" || now >= (row.endsAt ?? Infinity)) return {};
  const next = nextPairings(state, { rounds: row.rounds, now }, secureRandom);
  if (next === "over" || pairings.length >= TOURNAMENT_LIMITS.maxGames)
    return { row: { endsAt: now, tickedAt: now } };
  return {
    pairings: next.map((pairing, index) => store(state, pairing, pairings.length + index + 1, now)),
  };
}

/** Games that still run count for nothing. Their players may finish them. */
export function decideEnd({ row, pairings }: Tournament, now: number): Changes {
  if (row.phase === "ended") return {};
  const running = pairings.filter(({ outcome }) => outcome === null);
  return {
    row: { phase: "ended", endedAt: now },
    pairings: running.map((pairing) => ({ ...pairing, outcome: "void", endedAt: now })),
  };
}

/**
 * A game against an entrant who is not active is forfeited at once, with no room. A hunt keeps
 * nobody waiting, and so is opened for one who may return.
 */
export function withNewRoom(
  { entrants, format }: Tournament,
  pairing: StoredPairing,
  now: number,
): StoredPairing {
  const present = SEATS.filter((seat) => {
    const number = pairing.seats[seat];
    const status = number === null ? "active" : entrants[number - 1]?.status;
    return status === "active" || (status === "paused" && format === "race");
  });
  const fresh = { ...pairing, stage: "unopened", fired: 0, hits: 0, createdAt: now } as const;
  if (present.length === SEATS.length) return { ...fresh, room: randomRoomCode(secureRandom) };
  return { ...fresh, room: null, outcome: "forfeit", winner: present[0] ?? null, endedAt: now };
}

function store(state: Tournament, pairing: NewPairing, number: number, now: number): StoredPairing {
  const stored: StoredPairing = {
    ...{
      ...pairing,
      tournament: state.row.code,
      number,
      revision: 0,
      room: null,
      stage: "unopened",
    },
    ...{
      outcome: null,
      winner: null,
      fired: 0,
      hits: 0,
      cells: null,
      createdAt: now,
      endedAt: null,
    },
  };
  const isBye = pairing.seats[1] === null;
  return isBye
    ? { ...stored, outcome: "bye", winner: 0, endedAt: now }
    : withNewRoom(state, stored, now);
}
