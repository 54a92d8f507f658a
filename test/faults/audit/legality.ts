/** Replays a log, and checks that the rules would have produced each entry. */
import { isDeepStrictEqual } from "node:util";
import { untriedCells } from "../../../shared/game/board.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { seededRandom } from "../../../shared/game/random.ts";
import { decideTimeout } from "../../../shared/room/clock.ts";
import { computerToMove } from "../../../shared/room/computer.ts";
import { decide } from "../../../shared/room/decide.ts";
import { eventOf } from "../../../shared/room/disclose.ts";
import { evolve } from "../../../shared/room/evolve.ts";
import { isShotFact } from "../../../shared/room/facts.ts";
import { openingFacts } from "../../../shared/room/seating.ts";
import { emptyRoom } from "../../../shared/room/state.ts";
import { VIEWERS } from "../../support/simulation.ts";

const random = seededRandom(1);

/**
 * Gives the last state and each viewer's events, or `illegal`: the index of the first entry that
 * the rules would not have written. `mayAbort` allows the ending that follows an undone reveal.
 */
export function replayAndValidate(code, entries, { mayAbort }) {
  const state = emptyRoom(code, entries[0].opening);
  const events = new Map(VIEWERS.map((viewer) => [viewer, []]));
  let at = 0;
  for (const [index, entry] of entries.entries()) {
    at += entry.elapsedMs;
    const allowed =
      index === 0 ? [expectedOpening(entry)] : allowedFacts(state, entry, at, mayAbort);
    if (!allowed.some((facts) => isDeepStrictEqual(facts, entry.facts))) return { illegal: index };
    for (const fact of entry.facts) {
      evolve(state, fact, at);
      for (const [viewer, seen] of events) seen.push(eventOf(state, fact, at, viewer));
    }
  }
  return { state, events };
}

function expectedOpening({ opening, facts }) {
  const occupants = [0, 1].map((seat) => facts.find((fact) => fact.seat === seat) ?? null);
  const placed = facts.find(({ type, seat }) => type === "placed" && occupants[seat]?.bot);
  const isLegal = placed && checkFleet(placed.ships, opening.rules).ok;
  return openingFacts(opening, occupants, isLegal ? placed : undefined);
}

/** The facts that the rules give for each command, time-out or move of the computer that could have caused the entry. */
function allowedFacts(state, { key, facts }, at, mayAbort) {
  const [fact] = facts;
  const by = (seat, command) => decide(state, state.seats[seat]?.player, command, random).value;
  if (fact.type === "joined") {
    return [decide(state, fact.player, { type: "join", name: fact.name }, random).value];
  }
  if (fact.type === "placed") {
    const [placed, ...rest] =
      by(fact.seat, { type: "place", placement: { ships: fact.ships } }) ?? [];
    return [[{ ...placed, salt: fact.salt }, ...rest]];
  }
  const fired =
    isShotFact(fact) && by(fact.seat, { type: "fire", cells: cellsFired(state, facts) });
  if (key !== null)
    return isShotFact(fact) ? [fired] : [0, 1].map((s) => by(s, { type: "resign" }));

  const { clock, phase } = state;
  const abort = [{ type: "ended", winner: null, reason: "aborted" }];
  const aborts = mayAbort && phase !== "ended" ? [abort] : [];
  // The clock never takes the computer's turn.
  if (computerToMove(state)) return [fired, ...aborts];

  const isDue = clock !== null && at >= clock.deadline;
  const timeOut = (storeAwayAt) =>
    decideTimeout(state, { now: clock.deadline, storeAwayAt }, random);
  const allowed = isDue ? [timeOut(0), timeOut(at)] : [];
  if (fired && isDue && isShotFact(allowed[0][0])) {
    return [fired.map((each) => (isShotFact(each) ? { ...each, auto: true } : each))];
  }
  return [...allowed, ...aborts];
}

/** The log does not hold the cells of a salvo that come after its winning shot. Any will do. */
function cellsFired(state, facts) {
  const cells = facts.filter(isShotFact).map(({ row, col }) => ({ row, col }));
  const board = state.seats[1 - facts[0].seat]?.fleet?.board;
  if (!board || facts.at(-1).type !== "ended") return cells;
  const spare = untriedCells(board).filter((a) => !cells.some((b) => isDeepStrictEqual(a, b)));
  return [...cells, ...spare.slice(0, Math.max(state.shotsDue - cells.length, 0))];
}
