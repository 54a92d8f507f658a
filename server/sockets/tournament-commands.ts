/** The operation that each tournament command calls. Most reply with the view, and follow. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import type { TournamentView } from "../../shared/protocol/tournament.ts";
import { noDatabase } from "../database/no-database.ts";
import { isPlayer, type Player } from "../rooms/principal.ts";
import type { Tournament } from "../tournaments/copy.ts";
import { createTournament, repeatTournament } from "../tournaments/create.ts";
import { endTournament } from "../tournaments/ending.ts";
import { joinTournament, leaveTournament } from "../tournaments/entry.ts";
import * as hosting from "../tournaments/hosting.ts";
import type { Tournaments } from "../tournaments/tournaments.ts";
import { viewOf } from "../tournaments/view.ts";
import { forPlayers, type Call, type Handler } from "./handler.ts";
import { placementOf, type Fields, type KnownCommand } from "./schemas.ts";

type TournamentCommand = Extract<KnownCommand, `tournament:${string}`>;
type Reply = Promise<Result<{ tournament: TournamentView }>>;

export const TOURNAMENT_HANDLERS: { [Name in TournamentCommand]: Handler<Name> } = {
  "tournament:create": asPlayer<"tournament:create">(createTournament),
  "tournament:join": asPlayer<"tournament:join">(joinTournament),
  "tournament:leave": asPlayer<"tournament:leave">(byCode(leaveTournament)),
  "tournament:start": asPlayer<"tournament:start">(byCode(hosting.startTournament)),
  "tournament:end": asPlayer<"tournament:end">(byCode(endTournament)),
  "tournament:again": asPlayer<"tournament:again">(byCode(repeatTournament)),
  "tournament:remove": asPlayer<"tournament:remove">(hosting.removeEntrant),
  "tournament:entry": asPlayer<"tournament:entry">(hosting.setEntryOpen),
  "tournament:take-over": asPlayer<"tournament:take-over">(hosting.takeOver),
  "tournament:place": asPlayer<"tournament:place">(async (tournaments, principal, fields) => {
    const placement = placementOf(fields);
    if (!placement.ok) return placement;
    return hosting.placeFleet(tournaments, principal, fields.tournament, placement.value);
  }),
  "tournament:host-key": forPlayers<"tournament:host-key">(async (call, { tournament }) =>
    call.tournaments
      ? hosting.makeHostKey(call.tournaments, call.principal, tournament)
      : noDatabase(),
  ),
  "tournament:watch": (call, { tournament }) =>
    following(call, (tournaments) => tournaments.find(call.principal, tournament), tournament),
  "tournament:unwatch": ({ tournaments, connection }, { tournament }) => {
    tournaments?.unfollow(connection, readRoomCode(tournament) ?? "");
    return Promise.resolve(accept({}));
  },
};

function byCode(
  operation: (
    tournaments: Tournaments,
    principal: Player,
    code: string,
  ) => Promise<Result<Tournament>>,
): (
  tournaments: Tournaments,
  principal: Player,
  fields: { tournament: string },
) => Promise<Result<Tournament>> {
  return (tournaments, principal, { tournament }) => operation(tournaments, principal, tournament);
}

function asPlayer<Name extends TournamentCommand>(
  operation: (
    tournaments: Tournaments,
    principal: Player,
    fields: Fields<Name>,
  ) => Promise<Result<Tournament>>,
): (call: Call, fields: Fields<Name>) => Reply {
  return (call, fields) => {
    const { principal } = call;
    if (!isPlayer(principal)) return Promise.resolve(refuse("no-secret"));
    const code = (fields as { tournament?: string }).tournament ?? null;
    return following(call, (tournaments) => operation(tournaments, principal, fields), code);
  };
}

/** The reply goes before any `paired` or later view. */
async function following(
  { tournaments, connection, principal, reply }: Call,
  operation: (tournaments: Tournaments) => Promise<Result<Tournament>>,
  typedCode: string | null,
): Reply {
  if (!tournaments) return noDatabase();
  const allowed = tournaments.checkFollowing(connection, typedCode);
  const state = allowed.ok ? await operation(tournaments) : allowed;
  if (!state.ok) return state;
  const { code } = state.value.row;
  // Commands that were sent together have each passed the first check.
  const stillAllowed = tournaments.checkFollowing(connection, code);
  if (!stillAllowed.ok) return stillAllowed;
  const result = accept({ tournament: viewOf(state.value, principal.player) });
  reply(result);
  if (connection.isOpen) tournaments.hold(code).follow(connection, principal.player, state.value);
  return result;
}
