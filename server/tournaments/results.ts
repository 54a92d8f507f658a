/** The public list of tournaments, and a tournament's standings as CSV. */
import Papa from "papaparse";
import type { Format, Standing, TournamentListing } from "../../shared/protocol/tournament.ts";
import type { TournamentSettings } from "../../shared/tournament/settings.ts";
import type { Database } from "../database/database.ts";
import type { Safeguards } from "../safeguards/safeguards.ts";
import type { Tournament } from "./copy.ts";
import { allStandingsOf } from "./view.ts";

const LISTED = 30;

const COLUMNS: Record<Format, (keyof Standing)[]> = {
  arena: ["points", "games", "wins"],
  swiss: ["points", "buchholz", "sonnebornBerger", "games", "wins", "byes"],
  "round-robin": ["points", "sonnebornBerger", "games", "wins"],
  knockout: ["points", "roundsWon", "seed"],
  race: ["points", "shots", "fired", "hits"],
};

/** What a spreadsheet would take for a formula, a number or a date. */
const NOT_PLAIN_TEXT = /^\s*[=+\-@＝＋－＠]|^[\t\r]|^\d[\d\s.,:/%eE-]*$/;

/** With a byte order mark, without which Excel would not take it for UTF-8. */
export function resultsCsv(state: Tournament): string {
  const fields: (keyof Standing)[] = [
    "rank",
    "name",
    ...COLUMNS[state.format],
    "account",
    "status",
  ];
  const data = allStandingsOf(state).map((row) => fields.map((field) => row[field]));
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse({ fields, data }, { escapeFormulae: NOT_PLAIN_TEXT })}\r\n`;
}

/** Those that are open or running, newest first. */
export async function listTournaments(
  database: Database,
  { filter }: Safeguards,
): Promise<TournamentListing[]> {
  const rows = await database
    .selectFrom("tournaments")
    .select(["code", "settings", "phase", "startsAt", "endsAt"])
    .select((eb) =>
      eb
        .selectFrom("entrants")
        .select((each) => each.fn.countAll<number>().as("count"))
        .whereRef("entrants.tournament", "=", "tournaments.code")
        .where("status", "=", "active")
        .as("entrantCount"),
    )
    .where("listed", "=", 1)
    .where("phase", "in", ["open", "running"])
    .orderBy("createdAt", "desc")
    .limit(LISTED)
    .execute();
  return rows.flatMap(({ settings, entrantCount, ...row }) => {
    const { title, format, rules, rated } = JSON.parse(settings) as TournamentSettings;
    if (filter.isObscene(title)) return [];
    return { ...row, title, format, rules, rated, entrantCount: entrantCount ?? 0 };
  });
}
