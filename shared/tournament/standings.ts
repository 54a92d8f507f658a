/** Ranks a tournament's entrants. */
import type { Format, Standing } from "../protocol/tournament.ts";
import { tallyOf, type Field, type Tally } from "./field.ts";

/** A standing, without who the entrant is or where they play. */
export type Ranking = Omit<Standing, "name" | "account" | "playing" | "room" | "hits">;

type Unranked = Omit<Ranking, "rank">;

/** What is compared, in order. More is better. */
const ORDER: Record<Format, (row: Unranked) => (number | undefined)[]> = {
  arena: ({ points, wins }) => [points, wins],
  swiss: ({ points, buchholz, sonnebornBerger }) => [points, buchholz, sonnebornBerger],
  "round-robin": ({ points, sonnebornBerger }) => [points, sonnebornBerger],
  knockout: ({ roundsWon }) => [roundsWon],
  race: ({ shots, points }) => [points, -(shots ?? 0)],
};

/** Somebody who left without being paired is not among them. Those who were removed come last. */
export function standingsOf(field: Field): Ranking[] {
  const tallies = tallyOf(field);
  const sumOfPoints = (numbers: number[]): number =>
    numbers.reduce((sum, number) => sum + (tallies.get(number)?.points ?? 0), 0);
  const keyed = [...tallies.values()]
    .filter(({ entrant, latest }) => entrant.status === "active" || latest !== null)
    .map((tally) => {
      const row = { ...commonFieldsOf(tally), ...fieldsOf(field.format, tally, sumOfPoints) };
      return { row, key: [Number(row.status !== "removed"), ...ORDER[field.format](row)] };
    });
  keyed.sort((a, b) => compare(a.key, b.key) || a.row.entrant - b.row.entrant);

  let rank = 0;
  return keyed.map(({ row, key }, index) => {
    if (index === 0 || compare(key, keyed[index - 1]?.key ?? []) !== 0) rank = index + 1;
    return { rank, ...row };
  });
}

function commonFieldsOf({ entrant, points, opponents, wins, byes }: Tally): Unranked {
  const { number, rating, status } = entrant;
  return { entrant: number, rating, status, points, games: opponents.length, wins, byes };
}

function fieldsOf(
  format: Format,
  { entrant, opponents, beaten, streak, wins, byes, latest }: Tally,
  sumOfPoints: (entrants: number[]) => number,
): Partial<Unranked> {
  switch (format) {
    case "arena":
      return { streak };
    case "swiss":
      return { buchholz: sumOfPoints(opponents), sonnebornBerger: sumOfPoints(beaten) };
    case "round-robin":
      return { sonnebornBerger: sumOfPoints(beaten) };
    case "knockout":
      return { seed: entrant.seed ?? undefined, roundsWon: wins + byes };
    case "race": {
      const fired = latest?.fired ?? 0;
      return { games: Number(Boolean(latest?.outcome)), fired, shots: wins > 0 ? fired : null };
    }
  }
}

function compare(a: (number | undefined)[], b: (number | undefined)[]): number {
  const index = a.findIndex((value, at) => value !== b[at]);
  return index === -1 ? 0 : (b[index] ?? 0) - (a[index] ?? 0);
}
