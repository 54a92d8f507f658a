/** The three lines that `stats` prints. */
import { hitPercentOf } from "../../shared/summary/shots.ts";

export interface Stats {
  readonly fired: number;
  readonly hits: number;
  readonly sunk: number;
}

const DECIMALS = 8;

export function statsLines({ fired, hits, sunk }: Stats): string[] {
  const ratio = hitPercentOf({ fired, hits }) ?? 0;
  return [
    `Number of missiles fired: ${fired}`,
    `Hit ratio: ${ratio.toFixed(DECIMALS).replace(/(?<=\.\d+)0+$/, "")}%`,
    `Number of ships sunk: ${sunk}`,
  ];
}
