/** The summary as one HTML page, which needs no script and no other file. */
import escapeHtml from "escape-html";
import { drawChart, type Chart } from "./chart.ts";
import {
  describeRun,
  describeVerdict,
  describeWorkload,
  PERCENTILES,
  tablesOf,
  totalsOf,
  type Outcome,
  type Table,
} from "./format.ts";
import type { Second } from "./metrics.ts";

const STYLE = `
:root { color-scheme: light dark; --soft: light-dark(#52606d, #a5b4c2); --rule: light-dark(#d9e0e6, #2c3a47) }
body { max-width: 55rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif;
  color: light-dark(#14212c, #e8eef3); background: light-dark(#fff, #101a23); overflow-wrap: anywhere }
h1 { margin: 0 } h2 { margin: 0 auto 0 0; font-size: 1.1rem }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr)); gap: 1rem; margin: 2rem 0 }
dt, thead { color: var(--soft) } dd { margin: 0; font-size: 1.25rem; font-weight: 600 }
.table { margin: 2rem 0; overflow-x: auto; overflow-wrap: normal }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .4rem; border-bottom: 1px solid var(--rule); text-align: right }
th:first-child { padding-left: 0; text-align: left }
figure { margin: 2rem 0 } figcaption { display: flex; flex-wrap: wrap; gap: 0 1rem }
text { fill: var(--soft); font-size: 13px } circle { fill: currentColor } .grid { stroke: var(--rule) }
.stage { fill: transparent } .shaded { fill: var(--rule); opacity: .4 } .outage { fill: #e5484d; opacity: .2 }
.line { fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
.s0 { color: light-dark(#0b62a4, #6cb6f0) } .s1, .passed { color: light-dark(#1a7548, #62cf98) }
.s2, .warning { color: light-dark(#965a00, #f0b95c) } .s3, .failed, .missed { color: light-dark(#b3261e, #ff8f87) }`;

const CHARTS: Chart[] = [
  latencyChart("Latency to the opponent in ms", (at) => at.latencyMs),
  latencyChart("Latency to a spectator in ms", (at) => at.spectatorLatencyMs),
  {
    title: "Longest wait to connect, create or join in ms",
    isLogarithmic: true,
    series: { Longest: (at) => at.longestJoinMs },
  },
  { title: "Shots a second", series: { Shots: (at) => at.shotsPerSecond } },
  {
    title: "Connections and rooms",
    series: { Connections: (at) => at.connections, Rooms: (at) => at.rooms },
  },
];

function latencyChart(title: string, latencyAt: (at: Second) => Second["latencyMs"]): Chart {
  const series = PERCENTILES.map((name) => [name, (at: Second) => latencyAt(at)[name]] as const);
  return { title, isLogarithmic: true, series: Object.fromEntries(series) };
}

export function reportOf(outcome: Outcome): string {
  const { failures, warnings, outages, urls, limit } = outcome;
  const tone = failures.length > 0 ? "failed" : outages.length > 0 ? "warning" : "passed";
  const notes = [
    ...(limit ? [`<p><strong>${escapeHtml(limit.message)}</strong></p>`] : []),
    ...failures.map((failure) => `<p class="failed">${escapeHtml(failure)}</p>`),
    ...warnings.map(({ message }) => `<p class="warning">Warning: ${escapeHtml(message)}</p>`),
  ];
  const totals = totalsOf(outcome).map(
    ([name, value]) => `<div><dt>${name}</dt><dd>${escapeHtml(value)}</dd></div>`,
  );
  const about = [urls.join(", "), describeWorkload(outcome), describeRun(outcome)];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Battleship load test</title>
<style>${STYLE}</style>
<main>
<h1>Load test <span class="${tone}">${describeVerdict(outcome)}</span></h1>
<p>${about.map(escapeHtml).join("<br>")}</p>
${notes.join("\n")}
<dl>${totals.join("")}</dl>
${tablesOf(outcome).map(tableOf).join("\n")}
${CHARTS.map((chart) => drawChart(outcome, chart)).join("\n")}
</main>
</html>
`;
}

function tableOf([headings = [], ...rows]: Table): string {
  const body = rows.map(([name = "", ...values]) => {
    const cells = values.map((value) => `<td>${escapeHtml(value)}</td>`).join("");
    const kind = values.at(-1) === "missed" ? ' class="missed"' : "";
    return `<tr${kind}><th scope="row">${escapeHtml(name)}</th>${cells}</tr>`;
  });
  const head = headings.map((heading) => `<th>${escapeHtml(heading)}</th>`).join("");
  return `<div class="table" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body.join("")}</tbody></table></div>`;
}
