/** The summary as one HTML page, which needs no script and no other file. */
import { chart } from "./chart.ts";
import type { Summary } from "./summary.ts";
import { describeWorkload, latencyRows, PERCENTILES, totalsOf } from "./format.ts";

const STYLE = `
:root { color-scheme: light dark; --soft: light-dark(#52606d, #a5b4c2); --rule: light-dark(#d9e0e6, #2c3a47) }
body { max-width: 55rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif;
  color: light-dark(#14212c, #e8eef3); background: light-dark(#fff, #101a23); overflow-wrap: anywhere }
h1 { margin: 0 } h2 { margin: 0 auto 0 0; font-size: 1.1rem }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr)); gap: 1rem; margin: 2rem 0 }
dt, thead { color: var(--soft) } dd { margin: 0; font-size: 1.25rem; font-weight: 600 }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .4rem; border-bottom: 1px solid var(--rule); text-align: right }
th:first-child { padding-left: 0; text-align: left }
figure { margin: 2rem 0 } figcaption { display: flex; flex-wrap: wrap; gap: 0 1rem }
text { fill: var(--soft); font-size: 13px } circle { fill: currentColor } .grid { stroke: var(--rule) }
.line { fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
.s0 { color: light-dark(#0b62a4, #6cb6f0) } .s1, .passed { color: light-dark(#1a7548, #62cf98) }
.s2, .warning { color: light-dark(#965a00, #f0b95c) } .s3, .failed { color: light-dark(#b3261e, #ff8f87) }`;

export function reportOf(summary: Summary): string {
  const { timeline, failures, warnings, urls } = summary;
  const verdict = failures.length > 0 ? "failed" : "passed";
  const notes = [
    ...failures.map((failure) => `<p class="failed">${escape(failure)}</p>`),
    ...warnings.map(({ message }) => `<p class="warning">Warning: ${escape(message)}</p>`),
  ];
  const totals = totalsOf(summary).map(
    ([name, value]) => `<div><dt>${name}</dt><dd>${escape(value)}</dd></div>`,
  );
  const rows = latencyRows(summary).map(
    ([name, ...values]) =>
      `<tr><th scope="row">${name}</th><td>${values.join("</td><td>")}</td></tr>`,
  );
  const charts = [
    chart("Shots a second", timeline, [{ name: "Shots", valueOf: (at) => at.shotsPerSecond }]),
    chart(
      "Latency to the opponent in ms",
      timeline,
      PERCENTILES.map((name) => ({ name, valueOf: (at) => at.latencyMs[name] })),
    ),
    chart("Connections", timeline, [{ name: "Online", valueOf: (at) => at.connections }]),
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Battleship load test</title>
<style>${STYLE}</style>
<main>
<h1>Load test <span class="${verdict}">${verdict}</span></h1>
<p>${escape(urls.join(", "))}<br>${escape(describeWorkload(summary))}</p>
${notes.join("\n")}
<dl>${totals.join("")}</dl>
<table><thead><tr><th>Latency in ms</th><th>${PERCENTILES.join("</th><th>")}</th></tr></thead>
<tbody>${rows.join("")}</tbody></table>
${charts.join("\n")}
</main>
</html>
`;
}

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
