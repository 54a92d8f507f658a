/** The statistics of an online game, as lines. */
import { shooters } from "../../../shared/summary/players.ts";
import { statisticsOf } from "../../../shared/summary/shots.ts";
import type { View } from "../../sdk/index.ts";
import { statsLines } from "../stats.ts";
import { subjectOf } from "./wording.ts";

/** For each player who fires, the viewer first. */
export function statisticsLines(view: View): string[] {
  const players = shooters(view).filter((seat) => view.seats[seat]);
  return players.flatMap((seat) => {
    const stats = statisticsOf(view, seat);
    const lines = [...statsLines(stats), `Hits: ${stats.hits}`, `Misses: ${stats.misses}`];
    return [`${subjectOf(view, seat)}:`, ...lines.map((line) => `  ${line}`)];
  });
}
