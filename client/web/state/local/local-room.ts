/** The SDK's room over a local game, which answers its commands in place of a server. */
import { refuse } from "../../../../shared/core/result.ts";
import { SEATS, type Seat } from "../../../../shared/game/seat.ts";
import type { CommandName, FieldsOf, ReplyOf } from "../../../../shared/protocol/commands.ts";
import type { GameRecord, RoomEvent } from "../../../../shared/protocol/events.ts";
import { decide, type Command } from "../../../../shared/room/decide.ts";
import {
  eventOf,
  RECORD_FORMAT,
  shipsPeekedBy,
  shipsSeenBy,
  type Viewer,
} from "../../../../shared/room/disclose.ts";
import { isShotFact, type Fact } from "../../../../shared/room/facts.ts";
import { planRematch } from "../../../../shared/room/rematch.ts";
import { occupantOf } from "../../../../shared/room/state.ts";
import { wrongPhase } from "../../../../shared/room/wrong-phase.ts";
import { FollowedRoom, type RoomContext } from "../../../sdk/followed-room.ts";
import { secureRandom } from "../../../sdk/secret.ts";
import type { LocalView } from "../local-games.ts";
import { replay } from "./log.ts";
import { openGame, orThrow } from "./start.ts";
import { loadGame } from "./store.ts";
import type { StoredGame } from "./stored-game.ts";
import { viewFor } from "./views.ts";

type Handlers = { [Name in CommandName]?: (fields: FieldsOf<Name>) => ReplyOf<Name> };

export function localViewOf({ state, records }: StoredGame, viewer: Viewer): LocalView {
  return {
    ...viewFor(state, viewer),
    // A host would be offered to free the other seat.
    host: null,
    readEarlier(code) {
      const earlier = loadGame(records, code);
      return typeof earlier === "string" ? null : viewFor(earlier.state, null);
    },
  };
}

/** The caller gives it its events. */
export function openLocalRoom(game: StoredGame, viewer: Viewer): FollowedRoom {
  const handlers = { ...(viewer !== null && playing(game, viewer)), ...afterTheEnd(game) };
  const context: RoomContext = {
    connection: {
      send: (name, fields, options) =>
        Promise.resolve().then(() => {
          game.refresh();
          // The room is closed if another tab has passed the device on.
          options?.signal?.throwIfAborted();
          return answer(handlers, name, fields);
        }),
      unfollow: () => Promise.resolve(),
      leaveNode: () => Promise.resolve(),
    },
    clock: { now: () => Date.now(), roundTripMs: 0 },
    follow: () => Promise.reject(new Error("A local rematch is opened by its path.")),
  };
  return new FollowedRoom(context, localViewOf(game, viewer));
}

function answer<Name extends CommandName>(
  handlers: Handlers,
  name: Name,
  fields: FieldsOf<Name>,
): ReplyOf<Name> {
  const handle: Handlers[Name] = handlers[name];
  return handle ? handle(fields) : orThrow<never>(refuse("not-allowed"));
}

function run(game: StoredGame, seat: Seat, command: Command): Fact[] {
  const { player } = occupantOf(game.state, seat);
  const facts = orThrow(decide(game.state, player, command, secureRandom));
  game.append(facts);
  return facts;
}

function playing(game: StoredGame, seat: Seat): Handlers {
  return {
    place(placement) {
      // The placing screen reads a file itself, and sends its ships.
      if ("file" in placement) return orThrow(refuse("bad-file"));
      run(game, seat, { type: "place", placement });
      return { ships: shipsSeenBy(game.state, seat, seat) ?? [] };
    },
    fire({ cells, after }) {
      const shots = run(game, seat, { type: "fire", cells, after }).filter(isShotFact);
      return { seq: game.state.seq, results: shots.map(({ type }) => type) };
    },
    resign() {
      run(game, seat, { type: "resign" });
      return {};
    },
    peek() {
      run(game, seat, { type: "peek" });
      return { ships: shipsPeekedBy(game.state, occupantOf(game.state, seat).player) ?? [] };
    },
  };
}

function afterTheEnd(game: StoredGame): Handlers {
  function requireEnd(): void {
    if (game.state.phase !== "ended") orThrow(wrongPhase("not-ended"));
  }
  return {
    // Whoever has the device asks for both players.
    rematch() {
      requireEnd();
      if (game.state.next !== null) return {};
      const next = openGame(game.records, planRematch(game.state));
      const people = SEATS.filter((seat) => !game.state.seats[seat]?.bot);
      for (const seat of people) run(game, seat, { type: "rematch", next });
      return {};
    },
    record() {
      requireEnd();
      return { record: recordOf(game) };
    },
  };
}

function recordOf({ log }: StoredGame): GameRecord {
  const events: RoomEvent[] = [];
  replay(log, (state, fact, at) => events.push(eventOf(state, fact, at, null)));
  return { format: RECORD_FORMAT, room: log.code, rules: log.opening.rules, events };
}
