/** Prometheus metrics. No label ever holds a room, a player or an address. */
import { createServer, type Server } from "node:http";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { ErrorCode } from "../../shared/core/result.ts";
import { isShotFact, type Fact } from "../../shared/room/facts.ts";

export interface Metrics {
  refused(code: ErrorCode): void;
  /** `facts` is empty if the append met a conflict. */
  appended(durationMs: number, facts: readonly Fact[]): void;
}

export const NO_METRICS: Metrics = { refused: () => undefined, appended: () => undefined };

const APPEND_BUCKETS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2];

/** The server, which is not listening yet, answers on every path. */
export function createMetrics(read: { connections(): number; rooms(): number }): {
  metrics: Metrics;
  server: Server;
} {
  const registry = new Registry();
  const registers = [registry];
  // These include the event loop's delay, memory and CPU.
  collectDefaultMetrics({ register: registry });
  for (const [name, help] of [
    ["connections", "Open connections."],
    ["rooms", "Rooms that this node holds."],
  ] as const) {
    new Gauge({
      name: `battleship_${name}`,
      help,
      registers,
      collect() {
        this.set(read[name]());
      },
    });
  }
  const shots = new Counter({ name: "battleship_shots_total", help: "Shots stored.", registers });
  const refusals = new Counter({
    name: "battleship_refusals_total",
    help: "Commands, requests and connections refused.",
    labelNames: ["code"],
    registers,
  });
  const appends = new Histogram({
    name: "battleship_append_seconds",
    help: "Time to append an entry to a log.",
    buckets: APPEND_BUCKETS,
    registers,
  });

  const metrics: Metrics = {
    refused: (code) => refusals.inc({ code }),
    appended(durationMs, facts) {
      appends.observe(durationMs / 1000);
      shots.inc(facts.filter(isShotFact).length);
    },
  };
  const server = createServer((_, response) => {
    registry.metrics().then(
      (text) => response.setHeader("Content-Type", registry.contentType).end(text),
      () => response.writeHead(500).end(),
    );
  });
  return { metrics, server };
}
