/** Entering a tournament, withdrawing from it, and returning. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { asOneLine, hasVisibleText } from "../../shared/core/visible-text.ts";
import { presetOf } from "../../shared/game/rules.ts";
import { isAccount } from "../../shared/room/player-id.ts";
import { freeName, isSameName } from "../../shared/tournament/names.ts";
import { MAX_ENTRANTS } from "../../shared/tournament/settings.ts";
import type { Database } from "../database/database.ts";
import type { EntrantRow } from "../database/tournament-tables.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { maxRoomBytes } from "../rooms/log/size.ts";
import type { Player } from "../rooms/principal.ts";
import type { Changes, Tournament } from "./copy.ts";
import { wrongPhase } from "./hosting.ts";
import type { Tournaments } from "./tournaments.ts";
import { isEntryOpen } from "./view.ts";

/** An entrant's address pays in advance for about this many rooms. */
const ROOMS_CHARGED = 2;

export async function joinTournament(
  tournaments: Tournaments,
  principal: Player,
  { tournament: code, name }: { tournament: string; name?: string },
): Promise<Result<Tournament>> {
  const found = await tournaments.find(principal, code);
  if (!found.ok) return found;
  const { settings, safeguards } = found.value;
  const isTyped = name !== undefined && !settings.generatedNames && !isAccount(principal.player);
  const obscene = isTyped ? safeguards.checkPublicText("name", name) : null;
  if (obscene) return obscene;
  const rating = await ratingOf(tournaments.database, found.value, principal.player);
  return tournaments.change(found.value.row.code, (state) => {
    const own = entrantOf(state, principal.player);
    return own ? decideReturn(state, own, name) : decideEntry(state, principal, { name, rating });
  });
}

/** A game that has begun goes on. */
export async function leaveTournament(
  tournaments: Tournaments,
  principal: Player,
  code: string,
): Promise<Result<Tournament>> {
  const found = await tournaments.find(principal, code);
  if (!found.ok) return found;
  return tournaments.change(found.value.row.code, (state) => {
    const own = entrantOf(state, principal.player);
    const isIn = own?.status === "active" && state.row.phase !== "ended";
    return accept(isIn ? { entrants: [{ ...own, status: "paused" }] } : {});
  });
}

function decideEntry(
  state: Tournament,
  { player, accountName, limiter }: Player,
  { name, rating }: { name: string | undefined; rating: number | null },
): Result<Changes> {
  const { row, settings, entrants, format } = state;
  if (row.phase === "ended") return wrongPhase("tournament-ended");
  if (!isEntryOpen(state)) return wrongPhase("entry-closed");
  if (settings.rated && !isAccount(player)) return refuse("not-signed-in");
  const full = checkRoom(state);
  if (!full.ok) return full;
  // Those who have left stay as rows, and so need a bound too.
  if (entrants.length >= 2 * MAX_ENTRANTS[format]) return wrongPhase("entry-closed");
  const refused = limiter.chargeStorage(ROOMS_CHARGED * maxRoomBytes(settings.rules));
  if (refused) return refused;
  const entrant: EntrantRow = {
    ...{ tournament: row.code, number: entrants.length + 1, revision: 0, player },
    ...{ account: isAccount(player) ? player : null, status: "active", rating, seed: null },
    name: accountName ?? guestName(state, player, name),
  };
  return accept({ entrants: [entrant, ...namesakesOf(state, entrant)] });
}

/** An account's name cannot change, so a guest who had typed it gets the number. */
function namesakesOf({ entrants }: Tournament, { account, name }: EntrantRow): EntrantRow[] {
  if (account === null || name === null) return [];
  const guest = entrants.find((other) => other.account === null && isSameName(other.name, name));
  if (!guest?.name) return [];
  const taken = entrants.flatMap((other) => other.name ?? []);
  return [{ ...guest, name: freeName(guest.name, taken, secureRandom) }];
}

/** Before the start, a guest may also change their name. */
function decideReturn(
  state: Tournament,
  own: EntrantRow,
  typed: string | undefined,
): Result<Changes> {
  const { row, settings } = state;
  if (own.status === "removed") {
    return refuse("not-allowed", "The host has removed you from this tournament.", {
      cause: "removed",
    });
  }
  if (row.phase === "ended") return accept({});
  if (own.status === "paused") {
    const isInDraw =
      own.seed !== null || state.pairings.some(({ seats }) => seats.includes(own.number));
    if (!isInDraw && !isEntryOpen(state)) return wrongPhase("entry-closed");
    const full = checkRoom(state);
    if (!full.ok) return full;
  }
  const mayRename = row.phase === "open" && own.account === null && !settings.generatedNames;
  const name = mayRename && typed !== undefined ? guestName(state, own.player, typed) : own.name;
  const isSame = own.status === "active" && name === own.name;
  return accept(isSame ? {} : { entrants: [{ ...own, name, status: "active" }] });
}

function checkRoom({ entrants, format }: Tournament): Result<null> {
  const limit = MAX_ENTRANTS[format];
  if (entrants.filter(({ status }) => status === "active").length < limit) return accept(null);
  const message = `This tournament is full: its format takes ${limit} entrants.`;
  return refuse("too-large", message, { cause: "too-many-entrants", limit });
}

function guestName(
  { entrants, settings }: Tournament,
  player: string,
  typed: string | undefined,
): string {
  const taken = entrants.flatMap((other) => (other.player === player ? [] : (other.name ?? [])));
  const printable = typed && asOneLine(typed);
  const isUsable = !settings.generatedNames && hasVisibleText(printable ?? "");
  return freeName(isUsable ? printable : undefined, taken, secureRandom);
}

function entrantOf({ entrants }: Tournament, player: string): EntrantRow | undefined {
  return entrants.find((entrant) => entrant.player === player);
}

async function ratingOf(
  database: Database,
  { settings }: Tournament,
  account: string,
): Promise<number | null> {
  const preset = presetOf(settings.rules);
  if (!isAccount(account) || preset === null) return null;
  const query = database.selectFrom("ratings").select("rating");
  return (
    (await query.where((eb) => eb.and({ account, preset })).executeTakeFirst())?.rating ?? null
  );
}
