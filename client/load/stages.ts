/** How many rooms a test has at each moment, and which kind each of them is. */
import type { MixEntry, Scenario } from "./scenario.ts";

export interface Stage {
  name: string;
  type: Scenario["stages"][number]["type"];
  /** In seconds from the end of the ramp-up. */
  startsAt: number;
  endsAt: number;
  fromRooms: number;
  toRooms: number;
  restart: boolean;
}

/** A stage goes on from the rooms that the one before it left. A spike leaves those that it found. */
export function resolveStages(stages: Scenario["stages"]): Stage[] {
  let [level, endsAt] = [0, 0];
  return stages.map(({ name, type, seconds, rooms = level, restart }, index) => {
    const fromRooms = type === "ramp" ? level : rooms;
    if (type !== "spike") level = rooms;
    const startsAt = endsAt;
    endsAt += seconds;
    name ??= stages.length > 1 ? `${index + 1} ${type}` : type;
    return { name, type, startsAt, endsAt, fromRooms, toRooms: rooms, restart };
  });
}

export function peakRooms(stages: Stage[]): number {
  return Math.max(...stages.map(({ toRooms }) => toRooms));
}

export function roomsAt(stages: Stage[], second: number): number {
  const stage = stages.find(({ endsAt }) => second < endsAt);
  if (!stage) return stages.at(-1)?.toRooms ?? 0;
  const { startsAt, endsAt, fromRooms, toRooms } = stage;
  return Math.ceil(fromRooms + ((toRooms - fromRooms) * (second - startsAt)) / (endsAt - startsAt));
}

/** The place in the mix of each room in turn. Any first so many rooms are close to the weights. */
export function entriesOfRooms(mix: MixEntry[], rooms: number): number[] {
  const total = mix.reduce((sum, { weight }) => sum + weight, 0);
  let credits = mix.map(() => 0);
  return Array.from({ length: rooms }, () => {
    const raised = mix.map(({ weight }, at) => weight + (credits[at] ?? 0));
    const chosen = raised.indexOf(Math.max(...raised));
    credits = raised.map((credit, at) => (at === chosen ? credit - total : credit));
    return chosen;
  });
}

export function roomsByEntry(mix: MixEntry[], rooms: number): number[] {
  const entries = entriesOfRooms(mix, rooms);
  return mix.map((_, at) => entries.filter((entry) => entry === at).length);
}
