/** A line chart over the seconds of a test, with its stages and outages, as SVG. */
import { scaleLinear, scaleLog } from "d3-scale";
import { line } from "d3-shape";
import escapeHtml from "escape-html";
import { formatNumber } from "./format.ts";
import type { Second } from "./metrics.ts";
import type { Summary } from "./summary.ts";

export interface Chart {
  title: string;
  /** For latencies, where an outage is a thousand times the rest. */
  isLogarithmic?: boolean;
  /** By name. Null leaves a gap. */
  series: Record<string, (second: Second) => number | null>;
}

type Point = [second: number, value: number | null];

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [880, 260, 64, 860, 26, 232];
const MAX_POINTS = 800;
const MAX_DOTS = 120;
/** The logarithmic axis starts here. */
const LEAST_MS = 0.1;
const LETTER_WIDTH = 7.5;

export function drawChart(summary: Summary, { title, isLogarithmic, series }: Chart): string {
  const seconds = [...summary.rampUpTimeline, ...summary.timeline];
  const lines = Object.entries(series).map(([name, valueOf]) => ({
    name,
    points: thin(seconds, valueOf),
  }));
  const values = lines.flatMap(({ points }) => points.flatMap(([, value]) => value ?? []));
  if (values.length === 0) return "";
  const x = scaleLinear(
    [summary.stages[0]?.startsAt ?? 0, Math.max(summary.durationSeconds, 0.1)],
    [LEFT, RIGHT],
  ).clamp(true);
  const highest = Math.max(...values, isLogarithmic ? 10 : 1);
  const y = (
    isLogarithmic
      ? scaleLog([Math.max(Math.min(...values, 1), LEAST_MS), highest], [BOTTOM, TOP]).nice()
      : scaleLinear([0, highest], [BOTTOM, TOP]).nice(5)
  ).clamp(true);
  const levels = isLogarithmic
    ? y.ticks(10).filter((at) => /^0?\.?0*10*$/.test(String(at)))
    : y.ticks(5);

  const band = (kind: string, from: number, to: number): string =>
    `<rect class="${kind}" x="${x(from)}" y="${TOP}" width="${Math.max(x(to) - x(from), 1)}" height="${BOTTOM - TOP}"/>`;
  const stages = summary.stages.map(({ name, startsAt, endsAt }, index) => {
    const label = name.slice(0, (x(endsAt) - x(startsAt)) / LETTER_WIDTH);
    return `<g><title>${escapeHtml(name)}</title>${band(index % 2 ? "stage" : "stage shaded", startsAt, endsAt)}
<text x="${x(startsAt) + 3}" y="${TOP - 8}">${label.length > 2 ? escapeHtml(label) : ""}</text></g>`;
  });
  const outages = summary.outages.map(({ second, durationMs }) =>
    band("outage", second, second + durationMs / 1000),
  );
  const axes = [
    ...levels.map(
      (value) => `<path class="grid" d="M${LEFT} ${y(value)}H${RIGHT}"/>
<text x="${LEFT - 8}" y="${y(value)}" dy="4" text-anchor="end">${formatNumber(value)}</text>`,
    ),
    ...x
      .ticks(8)
      .map(
        (at) =>
          `<text x="${x(at)}" y="${BOTTOM + 20}" text-anchor="middle">${formatNumber(at)} s</text>`,
      ),
  ];
  const path = line<Point>(
    ([second]) => x(second),
    ([, value]) => y(value ?? 0),
  )
    .defined(([, value]) => value !== null)
    .digits(1);
  const curves = lines.map(({ name, points }, index) => {
    const dots = (points.length > MAX_DOTS ? [] : points).map(([second, value]) =>
      value === null
        ? ""
        : `<circle cx="${x(second).toFixed(1)}" cy="${y(value).toFixed(1)}" r="2.5"><title>${name} at ${formatNumber(second)} s: ${formatNumber(value)}</title></circle>`,
    );
    return `<g class="s${index}"><path class="line" d="${path(points) ?? ""}"/>${dots.join("")}</g>`;
  });
  const legend = lines.map(({ name }, index) => `<span class="s${index}">● ${name}</span>`);
  if (outages.length > 0) legend.push('<span class="failed">▒ Outage</span>');
  return `<figure><figcaption><h2>${title}</h2>${legend.length > 1 ? legend.join("") : ""}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}, over time">${[...stages, ...outages, ...axes, ...curves].join("")}</svg></figure>`;
}

/** A long test keeps the highest value of each few seconds, so that no spike is lost. */
function thin(seconds: Second[], valueOf: (second: Second) => number | null): Point[] {
  const step = Math.ceil(seconds.length / MAX_POINTS);
  return Array.from({ length: Math.ceil(seconds.length / step) || 0 }, (_, index) => {
    const group = seconds.slice(index * step, (index + 1) * step);
    const values = group.flatMap((second) => valueOf(second) ?? []);
    return [group.at(-1)?.second ?? 0, values.length > 0 ? Math.max(...values) : null];
  });
}
