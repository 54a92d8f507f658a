/** A line chart over the seconds of a test, as SVG. */
import type { Second } from "./metrics.ts";
import { formatNumber } from "./format.ts";

export interface Series {
  name: string;
  /** Null leaves a gap. */
  valueOf: (second: Second) => number | null;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [880, 240, 64, 850, 12, 212];
const MAX_DOTS = 120;

/** The title and the names are not escaped, so they must not come from a server. */
export function chart(title: string, timeline: Second[], series: Series[]): string {
  const values = series.flatMap(({ valueOf }) => timeline.map((second) => valueOf(second) ?? 0));
  const highest = values.reduce((a, b) => Math.max(a, b), 1);
  const end = Math.max(timeline.at(-1)?.second ?? 0, 1);
  const [across, up] = [stepFor(end), stepFor(highest)];
  const top = Math.ceil(highest / up) * up;
  const x = (second: number): string => (LEFT + (second / end) * (RIGHT - LEFT)).toFixed(1);
  const y = (value: number): string => (BOTTOM - (value / top) * (BOTTOM - TOP)).toFixed(1);

  const grid = multiples(up, top).map(
    (value) =>
      `<path class="grid" d="M${LEFT} ${y(value)}H${RIGHT}"/>` +
      `<text x="${LEFT - 8}" y="${y(value)}" dy="4" text-anchor="end">${formatNumber(value)}</text>`,
  );
  const times = multiples(across, end).map(
    (at) =>
      `<text x="${x(at)}" y="${BOTTOM + 20}" text-anchor="middle">${formatNumber(at)} s</text>`,
  );
  const lines = series.map(({ name, valueOf }, index) => {
    let [path, dots, pen] = ["", "", "M"];
    for (const second of timeline) {
      const value = valueOf(second);
      if (value !== null) {
        const [cx, cy] = [x(second.second), y(value)];
        path += `${pen}${cx} ${cy}h0`;
        dots += `<circle cx="${cx}" cy="${cy}" r="3"><title>${name} at ${formatNumber(second.second)} s: ${formatNumber(value)}</title></circle>`;
      }
      pen = value === null ? "M" : "L";
    }
    return `<g class="s${index}"><path class="line" d="${path}"/>${timeline.length <= MAX_DOTS ? dots : ""}</g>`;
  });
  const legend = series.map(({ name }, index) => `<span class="s${index}">● ${name}</span>`);
  return `<figure><figcaption><h2>${title}</h2>${series.length > 1 ? legend.join("") : ""}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}, over time">${[...grid, ...times, ...lines].join("")}</svg></figure>`;
}

/** A round axis step that divides `range` into at most five intervals. */
function stepFor(range: number): number {
  const power = 10 ** Math.floor(Math.log10(range / 5));
  return power * ([1, 2, 5].find((factor) => range / (factor * power) <= 5) ?? 10);
}

function multiples(step: number, max: number): number[] {
  return Array.from({ length: Math.floor(max / step + 1e-9) + 1 }, (_, index) => index * step);
}
