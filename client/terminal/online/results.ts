/** The result of a game in words. A hunt is a round of a match, which the fewer shots win. */
import { findRound, matchOf, type Match, type Round } from "../../../shared/summary/match.ts";
import { huntOf, type Hunt } from "../../../shared/summary/hunt.ts";
import { BattleshipError, type Client, type View } from "../../sdk/index.ts";
import type { Context } from "./context.ts";
import { counted, describeForfeit, describeOutcome, nameOf, subjectOf } from "./wording.ts";

const NO_RESULT = {
  marked: "the hidden ships were seen in one hunt",
  unfinished: "one hunt was not finished",
  "both-forfeited": "each player gave up a hunt",
};

const knownRounds = new Map<string, 1 | 2>();

/** Null for a duel. */
export async function roundOf(client: Client, view: View): Promise<Round | null> {
  if (view.rules.mode !== "hunt") return null;
  const load = (code: string): Promise<View | null> =>
    client.preview(code).catch((error: unknown) => {
      if (error instanceof BattleshipError && error.code !== "closed") return null;
      throw error;
    });
  return findRound(view, load, knownRounds);
}

/** Only for a game that has ended. */
export function resultLines(
  view: View,
  { round, isScript }: Pick<Context, "round" | "isScript">,
): string[] {
  if (round?.round === 2) {
    const match = matchOf(round.first, view);
    const hunts = match.hunts.map((hunt, n) => `Hunt ${n + 1}: ${describeHunt(view, hunt)}`);
    const calledOff = match.hunts[1].ending === "no-result" ? [describeOutcome(view)] : [];
    return [...calledOff, ...hunts, describeMatch(view, match)];
  }
  // Scripts look for the line that names a single hunt's winner.
  if (round === null || isScript || view.reason !== "sunk") return [describeOutcome(view)];
  const hunt = huntOf(view);
  const isFirst = round.round === 1 && !hunt.isMarked;
  const onward = isFirst ? ["That was hunt 1 of 2. After a rematch, the fewer shots win."] : [];
  return [describeHunt(view, hunt), ...onward];
}

function describeHunt(view: View, hunt: Hunt): string {
  if (hunt.ending === "no-result") return "No result.";
  if (hunt.ending === "forfeit") return `${describeForfeit(view, hunt.by, hunt.reason)}.`;
  const mark = hunt.isMarked ? ", after seeing it" : "";
  return `${subjectOf(view, hunt.hunter)} sank the fleet in ${counted(hunt.shots, "shot")}${mark}.`;
}

function describeMatch(view: View, match: Match): string {
  if (match.result === "draw") return "The match is a draw.";
  if (match.result === "no-result") return `The match has no result: ${NO_RESULT[match.reason]}.`;
  const winner = match.result === "won" ? "You win" : `${nameOf(view, match.winner)} wins`;
  const by = match.reason === "forfeit" ? "forfeit" : counted(match.margin, "shot");
  return `${winner} the match by ${by}!`;
}
