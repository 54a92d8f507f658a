/** `--find-limit`: doubles the rooms until a threshold is missed, and then halves the gap. */
import { TesterLimit } from "./preflight.ts";
import { formatCount, formatNumber } from "./results/format.ts";
import type { Summary } from "./results/summary.ts";

interface Step {
  rooms: number;
  held: boolean;
  shotsPerSecond: number;
  p99: number | null;
  isTesterBusy: boolean;
  failures: string[];
}

export interface LimitSearch {
  /** The most that held; 0 if none did. */
  rooms: number;
  /** The fewest that did not; null if all held. */
  missedAt: number | null;
  limitedBy: "server" | "tester" | "max-rooms" | "max-minutes" | "interrupted";
  message: string;
  steps: Step[];
}

interface Bounds {
  startRooms: number;
  maxRooms: number;
  /** Ends the search, and the step that is running. Its reason is `limitedBy`. */
  signal: AbortSignal;
}

/** The search ends when what missed is this close to what held. */
const PRECISION = 0.1;

/** The summary is of the most rooms that held, or else of the last step. */
export async function findLimit(
  runStep: (rooms: number) => Promise<Summary>,
  { startRooms, maxRooms, signal }: Bounds,
): Promise<Summary & { limit: LimitSearch }> {
  const steps: Step[] = [];
  let [held, shown]: [number, Summary | null] = [0, null];
  let missed: { rooms: number; byTester: boolean; why: string } | null = null;
  let rooms: number | null = Math.min(startRooms, maxRooms);

  while (rooms !== null) {
    const summary: Summary | TesterLimit = await runStep(rooms).catch((error: unknown) => {
      if (error instanceof TesterLimit && shown) return error;
      throw error;
    });
    if (summary instanceof TesterLimit) {
      missed = { rooms, byTester: true, why: summary.message };
    } else if (summary.interrupted) {
      shown ??= summary;
      break;
    } else {
      const step = stepOf(summary);
      steps.push(step);
      if (step.held || held === 0) shown = summary;
      if (step.held) held = rooms;
      else missed = { rooms, byTester: step.isTesterBusy, why: step.failures.join(" ") };
    }
    rooms = nextRooms(held, missed?.rooms ?? null, maxRooms);
    if (signal.aborted) break;
  }
  if (!shown) throw new Error("The first step gives a summary, or throws.");

  const cause = missed?.byTester ? "tester" : missed ? "server" : "max-rooms";
  const limitedBy = rooms === null ? cause : (signal.reason as "max-minutes" | "interrupted");
  const message = [
    held > 0 ? `The most that held: ${formatCount(held, "room")}.` : "No number of rooms held.",
    missed && `At ${formatNumber(missed.rooms)}: ${missed.why}`,
    ENDINGS[limitedBy],
  ]
    .filter(Boolean)
    .join(" ");
  const failures = held > 0 ? [] : [message];
  const limit: LimitSearch = {
    rooms: held,
    missedAt: missed?.rooms ?? null,
    limitedBy,
    message,
    steps,
  };
  return { ...shown, failures, limit };
}

const ENDINGS: Record<LimitSearch["limitedBy"], string> = {
  server: "",
  tester: "The tester was the limit, so the server may hold more.",
  "max-rooms": "That is --max-rooms, so the server may hold more.",
  "max-minutes": "The search ran out of --max-minutes, so the server may hold more.",
  interrupted: "The search was interrupted, so the server may hold more.",
};

/** Null when the search is over. */
function nextRooms(held: number, missed: number | null, maxRooms: number): number | null {
  if (missed === null) return held < maxRooms ? Math.min(2 * held, maxRooms) : null;
  return missed - held > Math.max(held * PRECISION, 1) ? Math.floor((held + missed) / 2) : null;
}

function stepOf({ rooms, failures, shotsPerSecond, latencyMs, warnings }: Summary): Step {
  const isTesterBusy = warnings.some(({ code }) => code.startsWith("tester-"));
  return {
    rooms,
    held: failures.length === 0,
    shotsPerSecond,
    p99: latencyMs.p99,
    isTesterBusy,
    failures,
  };
}
