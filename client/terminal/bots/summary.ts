/** The figures of a run of games, and the table that shows them. */
import { plainText } from "../plain-text.ts";
import type { Outcome } from "./game.ts";
import type { Hider } from "./players.ts";

export interface Estimate {
  mean: number;
  /** The 95% confidence interval of the mean, by Student's t. */
  interval: [number, number];
}

export interface Summary extends Estimate {
  /** A built-in shooter's name, or a program's command. */
  shooter: string;
  hider: Hider;
  median: number;
  msPerMove: number;
}

const Z_95 = 1.959964;
/** For 1 to 5 degrees of freedom. Above that, the Cornish-Fisher series is within 0.002. */
const T_95 = [12.706, 4.303, 3.182, 2.776, 2.571];

function t95(degrees: number): number {
  return (
    T_95[degrees - 1] ?? Z_95 + 2.3723 / degrees + 2.8225 / degrees ** 2 + 2.5558 / degrees ** 3
  );
}

const sum = (values: readonly number[]): number => values.reduce((total, each) => total + each, 0);

/** It needs at least two values. */
export function estimateMean(values: readonly number[]): Estimate {
  const count = values.length;
  const mean = sum(values) / count;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / (count - 1);
  const margin = t95(count - 1) * Math.sqrt(variance / count);
  return { mean, interval: [mean - margin, mean + margin] };
}

/** It needs at least two outcomes. */
export function summarise(shooter: string, hider: Hider, outcomes: readonly Outcome[]): Summary {
  const games = outcomes.length;
  const shots = outcomes.map((outcome) => outcome.shots);
  const sorted = Uint16Array.from(shots).sort();
  const median = ((sorted[(games - 1) >> 1] ?? 0) + (sorted[games >> 1] ?? 0)) / 2;
  const msPerMove = sum(outcomes.map(({ ms }) => ms)) / sum(outcomes.map(({ moves }) => moves));
  return { shooter, hider, ...estimateMean(shots), median, msPerMove };
}

export function tableOf(summaries: readonly Summary[]): string {
  const headings = ["Shooter", "Hider", "Mean shots", "95% interval", "Median", "ms a move"];
  const rows = summaries.map(({ shooter, hider, mean, interval, median, msPerMove }) => [
    shooter,
    hider,
    mean.toFixed(2),
    formatInterval(interval),
    String(median),
    msPerMove.toFixed(3),
  ]);
  return layOut([headings, ...rows], 2);
}

export function formatInterval(interval: Estimate["interval"]): string {
  return interval.map((end) => end.toFixed(2)).join(" to ");
}

/** The first `nameColumns` are aligned left, and the rest right. */
export function layOut(rows: string[][], nameColumns: number): string {
  const pad = (text: string, column: number): string => {
    const width = Math.max(...rows.map((row) => row[column]?.length ?? 0));
    return column < nameColumns ? text.padEnd(width) : text.padStart(width);
  };
  return rows.map((row) => plainText(row.map(pad).join("  "))).join("\n");
}
