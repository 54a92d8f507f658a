/** The tables of a paced run. Every target is a ratio, so that the machine's speed that day cancels out. */
import { clientsLoad, cpuUs, median, serverLoad, table } from "./report.js";

const perRound = (measure) => (result) => result.slices.map(measure);
const once = (measure) => (result) => [measure(result)].filter((value) => value !== undefined);

/** `highest` is the highest ratio of ours to each other server's that meets the target. */
const FIGURES = [
  { title: "CPU µs/shot", of: perRound(cpuUs), highest: { relay: 1.2, colyseus: 1 } },
  { title: "  in Redis", of: perRound(({ redisMs, shots }) => (redisMs * 1000) / shots) },
  { title: "Server busy %", of: perRound((slice) => 100 * serverLoad(slice)) },
  { title: "Clients busy %", of: perRound((slice) => 100 * clientsLoad(slice)) },
  { title: "p50 ms", of: perRound(({ p50Ms }) => p50Ms) },
  { title: "p99 ms", of: perRound(({ p99Ms }) => p99Ms), highest: { relay: 2 } },
  {
    title: "Heap KB/room",
    of: once(({ nodeBytes }) => nodeBytes / 1000),
    highest: { relay: 1.25 },
  },
  {
    title: "Idle CPU %",
    of: once(({ idleShare }) => idleShare && 100 * idleShare),
    highest: { relay: 1.5 },
  },
  {
    title: "Restart: players back s",
    of: once(({ restart }) => restart && restart.playersMs / 1000),
  },
  {
    title: "Restart: all back s",
    of: once(({ restart }) => restart && restart.allMs / 1000),
    highest: { relay: 2 },
  },
  { title: "  server busy %", of: once(({ restart }) => restart && 100 * serverLoad(restart)) },
  { title: "  clients busy %", of: once(({ restart }) => restart && 100 * clientsLoad(restart)) },
];

export function report({ results }, { rooms, rounds, sliceMs, profile }) {
  const ours = results.find(({ name }) => name === "ours");
  const figures = FIGURES.map(({ title, of }) => [
    title,
    ...results.map((result) => (of(result).length > 0 ? median(of(result)).toFixed(1) : "-")),
  ]);
  const ratios = FIGURES.flatMap(({ title, of, highest = {} }) =>
    results
      .filter((other) => ours && other.name in highest && of(other).length > 0)
      .map((other) => {
        const each = of(other).map((value, round) => of(ours)[round] / value);
        const verdict = median(each) <= highest[other.name] ? "met" : "missed";
        return [
          ...[`${title}, to ${other.title}`, median(each).toFixed(2)],
          ...[each.map((ratio) => ratio.toFixed(2)).join(" "), `at most ${highest[other.name]}`],
          profile ? "-" : verdict,
        ];
      }),
  );
  return [
    `Rooms: ${rooms}, each with a shot every 2 s. Rounds: ${rounds}, in slices of ${sliceMs} ms.`,
    table([["Median", ...results.map(({ title }) => title)], ...figures]),
    table([["Ratio", "Median", "Rounds", "Target", "Verdict"], ...ratios]),
  ].join("\n\n");
}
