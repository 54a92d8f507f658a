/** Turns the slices into the tables that a run prints. */
import { cpus } from "node:os";
import { MEMORY_MEASURED_AT_SHOT } from "./server-under-test.js";

/** A process that uses this share of a core counts as saturated. */
const SATURATED = 0.9;
const MIN_ROUNDS = 3;

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const cpuUs = ({ nodeMs, redisMs, shots }) => ((nodeMs + redisMs) * 1000) / shots;
export const serverLoad = ({ nodeMs, redisMs, wallMs }) => (nodeMs + redisMs) / wallMs;
export const clientsLoad = ({ clientsMs, wallMs }) => clientsMs / wallMs;

export function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell, column) => cell[column === 0 ? "padEnd" : "padStart"](widths[column]);
  return rows.map((row) => row.map(pad).join("  ")).join("\n");
}

function figuresOf({ title, redis, slices, nodeBytes, redisBytes }) {
  const typical = (measure) => median(slices.map(measure)).toFixed(0);
  return [
    title,
    typical(cpuUs),
    redis ? typical(({ redisMs, shots }) => (redisMs * 1000) / shots) : "-",
    typical(({ shots, wallMs }) => (shots * 1000) / wallMs),
    (nodeBytes / 1000).toFixed(1) + (redis ? ` + ${(redisBytes / 1000).toFixed(1)}` : ""),
    `${typical((slice) => serverLoad(slice) * 100)}%`,
    `${typical((slice) => clientsLoad(slice) * 100)}%`,
  ];
}

function comparison(ours, { title, slices, target }, { profile }) {
  const ratios = slices.map((slice, round) => cpuUs(ours.slices[round]) / cpuUs(slice));
  const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  const judged = ratios.length >= MIN_ROUNDS && !profile;
  const verdict = median(ratios) <= target ? "met" : "missed";
  return [title, median(ratios).toFixed(2), spread, `at most ${target}`, judged ? verdict : "-"];
}

function bottleneckOf({ title, slices }) {
  const [server, clients] = [serverLoad, clientsLoad].map((load) => median(slices.map(load)));
  if (server >= SATURATED) return [];
  const cause =
    clients >= SATURATED
      ? "the clients were the bottleneck"
      : "neither side filled its core (a busy machine, or too few rooms)";
  return [`${title}: ${cause}, so the server can do more shots per second.`];
}

export function report({ results, cores }, options) {
  const { rooms, rounds, sliceMs, profile } = options;
  const ours = results.find(({ name }) => name === "ours");
  const others = results.filter((result) => result !== ours);
  const heading = [
    `Rooms: ${rooms}. Rounds: ${rounds}, in slices of ${sliceMs} ms.`,
    `${cpus()[0]?.model ?? "Unknown processor"}, Node ${process.versions.node}.`,
    cores
      ? `Server and Redis on core ${cores.server}, clients on core ${cores.clients}.`
      : "Nothing is pinned: that needs taskset and two cores. Servers and clients share the machine.",
  ];
  const figures = table([
    ["Median", "CPU µs/shot", "in Redis", "Shots/s", "KB/room", "Server busy", "Clients busy"],
    ...results.map(figuresOf),
  ]);
  const sections = [heading.join("\n"), figures];
  if (ours && others.length > 0) {
    const rows = others.map((other) => comparison(ours, other, options));
    const columns = ["Our CPU per shot, against", "Median", "Spread", "Target", "Verdict"];
    sections.push(table([columns, ...rows]));
  }
  const notes = [
    `Memory is live heap and buffers (+ Redis), ${MEMORY_MEASURED_AT_SHOT} shots into a game.`,
    "Starting new games is not measured, for any server.",
    ...results.flatMap(bottleneckOf),
    ...(rounds < MIN_ROUNDS ? [`A verdict needs ${MIN_ROUNDS} rounds.`] : []),
    ...(profile ? ["The profiler slows our node, so there is no verdict."] : []),
  ];
  return [...sections, notes.join("\n")].join("\n\n");
}
