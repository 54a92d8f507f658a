/** Lays a knockout's games out as rounds of matches, including those still to come. */
import type { TournamentGame, TournamentView } from "../../../../shared/protocol/tournament.ts";

export interface Line {
  entrant: number;
  name: string | null;
  result: "won" | "lost" | null;
}

export interface Match {
  slot: number;
  /** `void`: nobody came through to it, or the tournament ended before it was decided. */
  state: "upcoming" | "running" | "played" | "forfeit" | "bye" | "void";
  /** From the top of the bracket down. Null where nobody has come through. */
  lines: [Line | null, Line | null];
  room: string | null;
}

export interface Round {
  round: number;
  matches: Match[];
}

/** A view that has only its latest 32 games has all of the last five rounds'. */
const WHOLE_ROUNDS = 5;

/** The last rounds, at most `depth` of them. None while the knockout has not got that far. */
export function bracketRounds(view: TournamentView, depth: number): Round[] {
  const last = view.rounds ?? 0;
  const isWhole = view.games.length === view.gameCount && view.entrantCount <= 64;
  const first = Math.max(1, last + 1 - (isWhole ? depth : Math.min(depth, WHOLE_ROUNDS)));
  const rounds: Round[] = [];
  for (let round = first; first <= view.round && round <= last; round++) {
    const before = rounds.at(-1)?.matches ?? [];
    const matches = Array.from({ length: 2 ** (last - round) }, (_, slot) =>
      matchAt(view, round, slot, [winnerOf(before[2 * slot]), winnerOf(before[2 * slot + 1])]),
    );
    rounds.push({ round, matches });
  }
  return rounds;
}

export function matchOf(game: TournamentGame): Match {
  const { slot, room, ended, winner, forfeit } = game;
  const isDecided = forfeit || winner !== null;
  const lineOf = (seat: 0 | 1): Line | null => {
    const entrant = game.entrants[seat];
    const result = seat === winner ? "won" : "lost";
    if (entrant === null) return null;
    return { entrant, name: game.names[seat], result: isDecided ? result : null };
  };
  const decided = forfeit ? "forfeit" : "played";
  const undecided = ended ? "void" : "running";
  return { slot, room, state: isDecided ? decided : undecided, lines: [lineOf(0), lineOf(1)] };
}

function matchAt(view: TournamentView, round: number, slot: number, due: Match["lines"]): Match {
  const isHere = (each: { round: number; slot: number }): boolean =>
    each.round === round && each.slot === slot;
  const [game, bye] = [view.games.findLast(isHere), view.byes.find(isHere)];
  if (game) {
    const match = matchOf(game);
    const [top, bottom] = match.lines;
    return bottom?.entrant === due[0]?.entrant ? { ...match, lines: [bottom, top] } : match;
  }
  if (bye) {
    const line: Line = { entrant: bye.entrant, name: bye.name, result: "won" };
    return { slot, room: null, state: "bye", lines: [line, null] };
  }
  const isPast = round < view.round || view.phase === "ended";
  return { slot, room: null, state: isPast ? "void" : "upcoming", lines: due };
}

function winnerOf(match: Match | undefined): Line | null {
  const winner = match?.lines.find((line) => line?.result === "won");
  return winner ? { ...winner, result: null } : null;
}
