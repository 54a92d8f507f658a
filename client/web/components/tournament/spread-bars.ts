/** Groups a race's results into the bars of a histogram. */
import type { RaceReport } from "../../../../shared/protocol/tournament.ts";

const MOST_BARS = 14;
const WIDTHS = [1, 2, 5, 10, 20];

/** How many took `from` to `to` shots, both included. */
interface Bar {
  from: number;
  to: number;
  count: number;
}

/** Bars of one round width, which cover every result and the expert computer's. */
export function spreadBars({
  spread,
  expertShots,
}: Pick<RaceReport, "spread" | "expertShots">): Bar[] {
  const scores = [expertShots, ...spread.map(({ shots }) => shots)];
  const [fewest, most] = [Math.min(...scores), Math.max(...scores)];
  const barsOf = (width: number): number =>
    Math.floor(most / width) - Math.floor(fewest / width) + 1;
  const width = WIDTHS.find((each) => barsOf(each) <= MOST_BARS) ?? 50;
  return Array.from({ length: barsOf(width) }, (_, index) => {
    const from = (Math.floor(fewest / width) + index) * width;
    const inside = spread.filter(({ shots }) => from <= shots && shots < from + width);
    return { from, to: from + width - 1, count: inside.reduce((sum, { count }) => sum + count, 0) };
  });
}
