/** What the flags of `play` ask for. */
import { checkFleet } from "../../../shared/game/fleet.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import type { Preset, Rules } from "../../../shared/game/rules.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import type { CreateOptions, Placement, View } from "../../sdk/index.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";
import { loadFleetFile } from "../fleet-file.ts";
import type { Address } from "./address.ts";

export interface PlayFlags {
  name?: string;
  random?: boolean;
  fleet?: string;
  identity: string;
  new?: boolean;
  quick?: boolean;
  tournament?: string;
  program?: string;
  moveSeconds?: number;
  acceptChallenges?: boolean;
  listed?: boolean;
  opponent?: CreateOptions["opponent"];
  preset?: Preset;
  mode?: Rules["mode"];
  size?: number;
  ships?: Rules["fleet"];
  touching?: boolean;
  turnRule?: Rules["turnRule"];
  turnSeconds?: number;
  /** In seconds too. */
  clock?: number;
  rated?: boolean;
  challenge?: string;
  seat?: "0" | "1";
  spectators: boolean;
}

/** The room that the flags describe. Whatever they leave open is undefined. */
export function roomOptionsOf(flags: PlayFlags): CreateOptions {
  const { preset, mode, size, ships: fleet, touching, turnRule } = flags;
  const turnSeconds = flags.clock ?? flags.turnSeconds;
  return {
    rules: { preset, mode, size, fleet, touching, turnRule, turnSeconds },
    seat: flags.seat && (flags.seat === "0" ? 0 : 1),
    opponent: flags.opponent,
    rated: flags.rated,
    // As names are shown.
    challenge: flags.challenge?.replace(/^@/, ""),
    listed: flags.listed,
    watchable: flags.spectators ? undefined : false,
  };
}

/** The flags that were given to describe a room, as they are typed. */
export function roomFlagsIn(flags: PlayFlags): string[] {
  return given({
    "--opponent": flags.opponent,
    "--preset": flags.preset,
    "--mode": flags.mode,
    "--size": flags.size,
    "--ships": flags.ships,
    [flags.touching ? "--touching" : "--no-touching"]: flags.touching,
    "--turn-rule": flags.turnRule,
    "--turn-seconds": flags.turnSeconds,
    "--clock": flags.clock,
    "--rated": flags.rated,
    "--challenge": flags.challenge,
    "--seat": flags.seat,
    "--listed": flags.listed,
    "--no-spectators": flags.spectators ? undefined : true,
  });
}

/** Names the flags that have no effect in a room that the player did not open just now. */
export function ignoredFlagLines(flags: PlayFlags, view: View): string[] {
  const ownName = view.you === null ? null : view.seats[view.you]?.name;
  const ignored = [
    ...given({ "--name": flags.name?.trim() === ownName ? undefined : flags.name }),
    ...(mustPlace(view) ? [] : given({ "--random": flags.random, "--fleet": flags.fleet })),
    // They have chosen the game to resume.
    ...roomFlagsIn(flags).filter((flag) => flag !== "--opponent" && flag !== "--rated"),
  ];
  return ignored.length === 0 ? [] : [`Ignored in this game: ${ignored.join(", ")}.`];
}

function given(values: Record<string, unknown>): string[] {
  return Object.keys(values).filter((flag) => values[flag] !== undefined);
}

export function checkProgramFlags({ program, moveSeconds, acceptChallenges }: PlayFlags): void {
  const [flag] = given({ "--accept-challenges": acceptChallenges, "--move-seconds": moveSeconds });
  if (flag && program === undefined) throw usageError(`${flag} needs --program.`);
}

/** Refuses flags that contradict the address or each other. */
export function checkFlags({ code, isForSpectators }: Address, flags: PlayFlags): void {
  const roomFlags = roomFlagsIn(flags);
  if (isForSpectators) throw usageError('That link is for spectators. Use "battleship watch".');
  if (code !== null && (flags.new || flags.quick || roomFlags.length > 0)) {
    throw usageError("That room has its rules already. To open a new one, give only the server.");
  }
  if (flags.acceptChallenges) {
    const { quick, random, fleet, name } = flags;
    const own = given({ "--quick": quick, "--random": random, "--fleet": fleet, "--name": name });
    const extra = [...(code === null ? [] : ["a room"]), ...own, ...roomFlags];
    if (extra.length > 0)
      throw usageError(`--accept-challenges does not take ${extra.join(", ")}.`);
  }
  const { mode } = rulesOf(flags);
  if (!flags.quick) return;
  const extra = roomFlags.filter((flag) => flag !== "--preset" && flag !== "--rated");
  if (extra.length > 0)
    throw usageError(`A quick match takes a preset, but not ${extra.join(", ")}.`);
  if (mode !== "duel") throw usageError("A quick match is a duel. Choose another preset.");
}

export function rulesOf(flags: PlayFlags): Rules {
  const rules = resolveRules(roomOptionsOf(flags).rules);
  if (!rules.ok) throw usageError(rules.error.message);
  return rules.value;
}

export function usageError(message: string): Failure {
  return new Failure(message, { status: USAGE_STATUS });
}

export async function placementOf(flags: PlayFlags, rules: Rules): Promise<Placement | undefined> {
  if (flags.fleet === undefined) return flags.random ? { random: true } : undefined;
  const file = await loadFleetFile(flags.fleet, rules);
  const ships = file.ok ? checkFleet(file.value.ships, rules) : file;
  if (!ships.ok) throw new Failure(`${flags.fleet}: ${ships.error.message}`);
  return { ships: ships.value };
}
