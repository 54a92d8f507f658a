/** The words for a tournament and its standings. Other people's text is made plain here. */
import type { Standing, TournamentView } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";
import { accountName, counted, describeRules, guestName, mayPassForAccount } from "./wording.ts";

const STANDINGS_SHOWN = 10;

export function openingLines(view: TournamentView): string[] {
  const { title, code, format, rules, you } = view;
  return [
    plainText(`Tournament ${code}, ${format}: ${title}`),
    `Rules: ${describeRules(rules)}`,
    ...(you && view.phase !== "ended" ? [`You have entered as ${entrantName(view, you)}.`] : []),
  ];
}

/** What an entrant who has no game is waiting for. */
export function waitingLine(
  { phase, format, startsAt, entrantCount }: TournamentView,
  hasPlayed: boolean,
): string {
  // A quick game can be over before the view that tells of the start.
  if (phase === "open" && !hasPlayed) {
    const start =
      startsAt === null
        ? "the host to start"
        : `the start, at ${new Date(startsAt).toLocaleString()}`;
    return `Waiting for ${start}. ${counted(entrantCount, "entrant")} so far.`;
  }
  return format === "race"
    ? "Waiting for the end of the race."
    : "Waiting for your next game, or the end.";
}

/** The leaders, and the viewer wherever they stand. */
export function standingsLines(view: TournamentView): string[] {
  const { you, phase, standings } = view;
  const shown = standings.slice(0, STANDINGS_SHOWN);
  if (you && !shown.some(({ entrant }) => entrant === you.entrant)) shown.push(you);
  const rows = shown.map((standing) => {
    const name = entrantName(view, standing) + (standing.entrant === you?.entrant ? " (you)" : "");
    return plainText(`${String(standing.rank).padStart(3)}. ${name}: ${scoreOf(view, standing)}`);
  });
  const heading = phase === "ended" ? "The tournament is over. Final standings" : "Standings";
  return [`${heading}, of ${counted(view.entrantCount, "entrant")}:`, ...rows];
}

function scoreOf({ format }: TournamentView, { points, shots }: Standing): string {
  if (format !== "race") return counted(points, "point");
  return typeof shots === "number" ? counted(shots, "shot") : "not finished";
}

function entrantName({ standings }: TournamentView, { name, account, entrant }: Standing): string {
  if (name === null) return `Entrant ${entrant}`;
  if (account) return accountName(name, account);
  return mayPassForAccount(name, standings) ? guestName(name) : plainText(name);
}
