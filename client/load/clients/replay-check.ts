/** Plays an ended game again from its revealed fleets, and compares every shot with what was sent. */
import { wasFiredAt } from "../../../shared/game/board.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { hidesFleet } from "../../../shared/game/rules.ts";
import { opponentOf, SEATS } from "../../../shared/game/seat.ts";
import type { RoomEvent } from "../../../shared/protocol/events.ts";
import type { View } from "../../../shared/protocol/view.ts";
import { evolve } from "../../../shared/room/evolve.ts";
import { isShotFact } from "../../../shared/room/facts.ts";
import { resolveShots } from "../../../shared/room/firing.ts";
import { fleetOf } from "../../../shared/room/state.ts";
import { isExpectedEvent } from "./checks.ts";
import { openingOf, type Fleets } from "./expected-game.ts";

/** `events` are those that the client got, by `seq`. The others' shots are in the view. */
export function followsRules(view: View, fleets: Fleets, events: Map<number, RoomEvent>): boolean {
  const { rules, you } = view;
  const isLegal = SEATS.every(
    (seat) => !hidesFleet(rules, seat) || checkFleet(fleets[seat] ?? [], rules).ok,
  );
  if (!isLegal) return false;
  const { state } = openingOf(rules, fleets);
  const shots = SEATS.flatMap((seat) =>
    (view.seats[seat]?.shots ?? []).map((shot) => ({ ...shot, seat })),
  ).sort((a, b) => a.seq - b.seq);

  while (shots.length > 0) {
    const { turn: seat, shotsDue } = state;
    if (seat === null) return false;
    const turn = shots.splice(0, shotsDue);
    if (turn.some((shot) => wasFiredAt(fleetOf(state, opponentOf(seat)).board, shot))) return false;
    for (const [at, fact] of resolveShots(state, seat, turn, turn[0]?.auto ?? false).entries()) {
      evolve(state, fact, 0);
      if (!isShotFact(fact)) continue;
      const shot = turn[at];
      if (shot?.seat !== seat || shot.result !== fact.type) return false;
      const event = events.get(shot.seq);
      if (event && !isExpectedEvent({ state, fleets }, you, fact, event.type, { ...event }))
        return false;
    }
  }
  if (state.phase !== "ended") return view.reason !== "sunk";
  return view.reason === "sunk" && view.winner === state.winner;
}
