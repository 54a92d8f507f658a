/** Prometheus metrics. No label ever holds a room, a player or an address. */
import { createServer, type Server } from "node:http";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { ErrorCode } from "../../shared/core/result.ts";
import type { EndReason } from "../../shared/protocol/view.ts";
import { isShotFact, type Fact } from "../../shared/room/facts.ts";

export type SignInMethod = "sign-up" | "password" | "passkey" | "recovery";
export type PushOutcome = "sent" | "expired" | "retried" | "failed";

export interface Metrics {
  refused(code: ErrorCode): void;
  /** `facts` is empty if the append met a conflict. */
  appended(durationMs: number, facts: readonly Fact[]): void;
  answered(command: string, durationMs: number): void;
  gameEnded(reason: EndReason): void;
  matched(waitMs: number): void;
  signedIn(method: SignInMethod, isAccepted: boolean): void;
  jobStarted(kind: string, lagMs: number): void;
  pushed(outcome: PushOutcome): void;
}

const ignore = (): void => undefined;

export const NO_METRICS: Metrics = {
  ...{ refused: ignore, appended: ignore, answered: ignore, gameEnded: ignore },
  ...{ matched: ignore, signedIn: ignore, jobStarted: ignore, pushed: ignore },
};

const GAUGES = {
  connections: "Open connections.",
  max_connections: "How many connections this node takes.",
  rooms: "Rooms that this node holds.",
  spectators: "Spectators in the rooms of this node.",
  store_up: "1 if a game could be played now.",
  database_up: "1 if the database answers, or if there is none.",
  oldest_due_job_seconds: "How long the oldest due job has waited. The same on every node.",
  open_reports: "Reports that await a moderator. The same on every node.",
};

export type Gauges = Record<keyof typeof GAUGES, number>;

const QUICK_SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2];
const SLOW_SECONDS = [0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 900];

/** The server, which is not listening yet, answers on every path. */
export function createMetrics(readGauges: () => Promise<Partial<Gauges>>): {
  metrics: Metrics;
  server: Server;
} {
  const registry = new Registry();
  // These include the event loop's delay, memory and CPU.
  collectDefaultMetrics({ register: registry });
  const named = (
    name: string,
    help: string,
  ): { name: string; help: string; registers: Registry[] } => {
    return { name: `battleship_${name}`, help, registers: [registry] };
  };
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ ...named(`${name}_total`, help), labelNames });
  const seconds = (
    name: string,
    help: string,
    buckets: number[],
    ...labelNames: string[]
  ): Histogram => new Histogram({ ...named(`${name}_seconds`, help), buckets, labelNames });

  const gauges = Object.entries(GAUGES).map(([name, help]) => {
    return [name as keyof Gauges, new Gauge(named(name, help))] as const;
  });
  const shots = counter("shots", "Shots stored.");
  const refusals = counter("refusals", "Commands, requests and connections refused.", "code");
  const games = counter("games", "Games that have ended, by how.", "reason");
  const signIns = counter("sign_ins", "Attempts to sign in or up.", "method", "outcome");
  const pushes = counter("pushes", "Attempts to send a Web Push.", "outcome");
  const appends = seconds("append", "Time to append an entry to a log.", QUICK_SECONDS);
  const commands = seconds("command", "Time to answer a command.", QUICK_SECONDS, "command");
  const waits = seconds("queue_wait", "Time to find a quick match.", SLOW_SECONDS);
  const lags = seconds(
    "job_lag",
    "Time from when a job is due until it starts.",
    SLOW_SECONDS,
    "kind",
  );

  const metrics: Metrics = {
    refused: (code) => refusals.inc({ code }),
    appended(durationMs, facts) {
      appends.observe(durationMs / 1000);
      shots.inc(facts.filter(isShotFact).length);
    },
    answered: (command, durationMs) => commands.observe({ command }, durationMs / 1000),
    gameEnded: (reason) => games.inc({ reason }),
    matched: (waitMs) => waits.observe(waitMs / 1000),
    signedIn(method, isAccepted) {
      signIns.inc({ method, outcome: isAccepted ? "accepted" : "refused" });
    },
    jobStarted: (kind, lagMs) => lags.observe({ kind }, lagMs / 1000),
    pushed: (outcome) => pushes.inc({ outcome }),
  };

  async function scrape(): Promise<string> {
    const values = await readGauges();
    for (const [name, gauge] of gauges) gauge.set(values[name] ?? 0);
    return registry.metrics();
  }
  const server = createServer((_, response) => {
    scrape().then(
      (text) => response.setHeader("Content-Type", registry.contentType).end(text),
      () => response.writeHead(500).end(),
    );
  });
  return { metrics, server };
}
