/** Ranks programs among the shooters, by their differences on the same fleets. */
import type { Outcome } from "./game.ts";
import type { Hider } from "./players.ts";
import { estimateMean, formatInterval, layOut, type Estimate } from "./summary.ts";

/** One shooter's games against one hider. Game n has the same fleet in each of that hider's runs. */
export interface Run {
  shooter: string;
  isProgram: boolean;
  hider: Hider;
  outcomes: Outcome[];
}

/** The estimate is of the program's shots less the other's, fleet by fleet. */
export interface Comparison extends Estimate {
  program: string;
  against: string;
  hider: Hider;
  verdict: "better" | "worse" | "too close to call";
}

/** By hider, and then with the fewest shots first. */
export function rank(runs: readonly Run[]): Run[] {
  const hiders = runs.map(({ hider }) => hider);
  const total = ({ outcomes }: Run): number => outcomes.reduce((sum, { shots }) => sum + shots, 0);
  return runs.toSorted(
    (a, b) => hiders.indexOf(a.hider) - hiders.indexOf(b.hider) || total(a) - total(b),
  );
}

/** Each program against each built-in shooter and each later program. */
export function compare(runs: readonly Run[]): Comparison[] {
  return runs.flatMap((run, place) => {
    const isRival = (other: Run, otherPlace: number): boolean =>
      other.hider === run.hider && (!other.isProgram || otherPlace > place);
    return run.isProgram ? runs.filter(isRival).map((other) => comparePair(run, other)) : [];
  });
}

function comparePair({ shooter, hider, outcomes }: Run, other: Run): Comparison {
  const estimate = estimateMean(
    outcomes.map(({ shots }, game) => shots - (other.outcomes[game]?.shots ?? NaN)),
  );
  const [least, most] = estimate.interval;
  const verdict = most < 0 ? "better" : least > 0 ? "worse" : "too close to call";
  return { program: shooter, against: other.shooter, hider, ...estimate, verdict };
}

export function comparisonTable(comparisons: readonly Comparison[]): string {
  const headings = ["Program", "Against", "Hider", "Extra shots", "95% interval", "Verdict"];
  const rows = comparisons.map(({ program, against, hider, mean, interval, verdict }) => [
    program,
    against,
    hider,
    mean.toFixed(2),
    formatInterval(interval),
    verdict,
  ]);
  return layOut([headings, ...rows], 3);
}
