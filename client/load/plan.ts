/** What a load test is asked to do: by its flags, or by a scenario file. */
import { randomInt } from "node:crypto";
import type { Preset } from "../../shared/game/rules.ts";
import type { Thresholds } from "./results/thresholds.ts";
import type { MixEntry, Scenario } from "./scenario.ts";
import { peakRooms, resolveStages, roomsByEntry, type Stage } from "./stages.ts";

interface Clients {
  transport: "websocket" | "polling";
  workers: number;
  drop: number;
  loadToken?: string;
}

/** The command's flags. Times are in seconds unless they are named otherwise. */
export interface LoadOptions extends Clients, Thresholds {
  rooms: number;
  spectators: number;
  duration: number;
  thinkMs: number;
  preset: Preset;
  rampUp?: number;
  seed?: number;
  scenario?: string;
  findLimit?: boolean;
  maxRooms: number;
  maxMinutes: number;
  compare?: string;
  maxRegression?: number;
  json?: boolean;
  report?: string;
}

export interface Plan extends Clients, Pick<Scenario, "title" | "mix" | "crowd" | "tournament"> {
  urls: string[];
  isFromFlags: boolean;
  seed: number;
  /** The seconds over which the rooms of the first stage's start are opened. */
  rampUp: number;
  stages: Stage[];
  /** The most rooms of the mix in any stage. */
  rooms: number;
  duration: number;
}

const CONNECTIONS_PER_SECOND = 500;

export function makePlan(urls: string[], options: LoadOptions, fromFile?: Scenario): Plan {
  const scenario = fromFile ?? scenarioOf(options);
  const { transport, drop, loadToken } = options;
  const { title, mix, crowd, tournament } = scenario;
  const stages = resolveStages(scenario.stages);
  const rooms = peakRooms(stages);
  const atStart = connectionsOf({ ...scenario, rooms: stages[0]?.fromRooms ?? 0 });
  return {
    ...{ urls, transport, drop, loadToken, title, mix, crowd, tournament, stages, rooms },
    isFromFlags: !fromFile,
    duration: stages.at(-1)?.endsAt ?? 0,
    workers: Math.max(Math.min(options.workers, rooms), 1),
    rampUp: options.rampUp ?? atStart / CONNECTIONS_PER_SECOND,
    seed: options.seed ?? randomInt(2 ** 32),
  };
}

/** The flags describe one stage, and one kind of room. */
function scenarioOf({ rooms, duration, preset, thinkMs, spectators }: LoadOptions): Scenario {
  return {
    stages: [{ type: "hold", seconds: duration, rooms, restart: false }],
    mix: [{ kind: "invitation", name: preset, weight: 1, preset, thinkMs, spectators, chat: 0 }],
    thresholds: {},
  };
}

export function connectionsOf(plan: Pick<Plan, "rooms" | "mix" | "crowd" | "tournament">): number {
  const { rooms, mix, crowd, tournament } = plan;
  const counts = roomsByEntry(mix, rooms);
  const inMix = mix.reduce((sum, entry, at) => sum + (counts[at] ?? 0) * clientsIn(entry), 0);
  return inMix + (crowd ? 2 + crowd.spectators : 0) + (tournament ? 1 + tournament.entrants : 0);
}

function clientsIn(entry: MixEntry): number {
  if (entry.kind === "computer") return 1;
  return entry.kind === "invitation" ? 2 + entry.spectators : 2;
}
