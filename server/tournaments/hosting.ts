/** What only a tournament's host may do. Each command can be repeated, and then changes nothing more. */
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import { randomFleet } from "../../shared/game/placement.ts";
import type { Placement } from "../../shared/protocol/commands.ts";
import { roundsFor, seedingOf } from "../../shared/tournament/schedule.ts";
import { hashOf, newId } from "../accounts/secrets.ts";
import { inOneStep } from "../limits/work-queue.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { fleetFrom } from "../rooms/place.ts";
import type { Player } from "../rooms/principal.ts";
import type { Changes, Tournament } from "./copy.ts";
import type { Tournaments } from "./tournaments.ts";

type Reply = Promise<Result<Tournament>>;

const WRONG_PHASES = {
  "tournament-ended": "This tournament is over.",
  "tournament-started": "This tournament has started.",
  "tournament-not-ended": "This tournament is not over yet.",
  "entry-closed": "This tournament takes no more entrants.",
  "too-few-entrants": "Too few have entered to start.",
  "no-fleet": "Hide the race's fleet first.",
};

export function wrongPhase(cause: keyof typeof WRONG_PHASES): Refused {
  return refuse("wrong-phase", WRONG_PHASES[cause], { cause });
}

export async function asHost(tournaments: Tournaments, principal: Player, code: string): Reply {
  const found = await tournaments.find(principal, code);
  return !found.ok || found.value.row.host === principal.player ? found : notHosting();
}

export async function changeAsHost(
  tournaments: Tournaments,
  principal: Player,
  code: string,
  decide: (state: Tournament) => Result<Changes>,
): Reply {
  const found = await asHost(tournaments, principal, code);
  if (!found.ok) return found;
  return tournaments.change(found.value.row.code, (state) =>
    state.row.host === principal.player ? decide(state) : notHosting(),
  );
}

/** No view shows the ships, even to the host. So a host who hides them at random can race too. */
export async function placeFleet(
  tournaments: Tournaments,
  principal: Player,
  code: string,
  placement: Placement,
): Reply {
  const found = await asHost(tournaments, principal, code);
  if (!found.ok) return found;
  const { format, rules } = found.value.settings;
  if (format !== "race")
    return refuse("not-allowed", "Only a race has a fleet.", { cause: "not-a-race" });
  const making = inOneStep(() => fleetFrom(placement, rules));
  const ships = await tournaments.rooms.context.work.run(principal.limiter, making);
  if (!ships.ok) return ships;
  return changeAsHost(tournaments, principal, code, ({ row }) =>
    row.phase === "open"
      ? accept({ row: { fleet: JSON.stringify(ships.value) } })
      : wrongPhase("tournament-started"),
  );
}

export function startTournament(tournaments: Tournaments, principal: Player, code: string): Reply {
  return changeAsHost(tournaments, principal, code, (state) => {
    const needsFleet = state.format === "race" && state.row.fleet === null;
    return needsFleet && state.row.phase === "open" ? wrongPhase("no-fleet") : decideStart(state);
  });
}

/** A race that starts by itself with no fleet gets a random one. */
export function decideStart({ row, settings, entrants, format }: Tournament): Result<Changes> {
  if (row.phase === "running") return accept({});
  if (row.phase === "ended") return wrongPhase("tournament-ended");
  const seeded = seedingOf(entrants, secureRandom);
  if (seeded.length < (format === "race" ? 1 : 2)) return wrongPhase("too-few-entrants");
  const drawn =
    format === "race" && row.fleet === null ? randomFleet(settings.rules, secureRandom) : null;
  if (drawn?.ok === false) return drawn;
  const now = Date.now();
  return accept({
    row: {
      ...{ phase: "running", startsAt: now, tickedAt: now },
      fleet: drawn ? JSON.stringify(drawn.value) : row.fleet,
      rounds: roundsFor(format, seeded.length, settings.rounds),
      endsAt: settings.minutes === null ? null : Math.ceil(now + settings.minutes * 60_000),
    },
    entrants: seeded.map((entrant, index) => ({ ...entrant, seed: index + 1 })),
  });
}

/** Their game is resigned, their name is no longer shown, and they cannot return. */
export function removeEntrant(
  tournaments: Tournaments,
  principal: Player,
  { tournament: code, entrant: number }: { tournament: string; entrant: number },
): Reply {
  return changeAsHost(tournaments, principal, code, ({ entrants }) => {
    const entrant = entrants[number - 1];
    if (!entrant) return refuse("not-found", "This tournament has no such entrant.");
    return accept(
      entrant.status === "removed" ? {} : { entrants: [{ ...entrant, status: "removed" }] },
    );
  });
}

export function setEntryOpen(
  tournaments: Tournaments,
  principal: Player,
  { tournament: code, open }: { tournament: string; open: boolean },
): Reply {
  return changeAsHost(tournaments, principal, code, () =>
    accept({ row: { entryOpen: Number(open) } }),
  );
}

/** Gives a key that works once, and ends any earlier one. */
export async function makeHostKey(
  tournaments: Tournaments,
  principal: Player,
  code: string,
): Promise<Result<{ key: string }>> {
  const key = newId() + newId();
  const stored = await changeAsHost(tournaments, principal, code, () => {
    return accept({ row: { hostKeyHash: hashOf(key) } });
  });
  return stored.ok ? accept({ key }) : stored;
}

/** Whoever has the key becomes the only host. */
export async function takeOver(
  tournaments: Tournaments,
  principal: Player,
  { tournament: code, key }: { tournament: string; key: string },
): Reply {
  const found = await tournaments.find(principal, code);
  if (!found.ok) return found;
  return tournaments.change(found.value.row.code, ({ row }) => {
    if (row.host === principal.player) return accept({});
    if (row.hostKeyHash === hashOf(key))
      return accept({ row: { host: principal.player, hostKeyHash: null } });
    return refuse("not-allowed", "That key is wrong, or has been used.", {
      cause: "wrong-host-key",
    });
  });
}

function notHosting(): Refused {
  return refuse("not-allowed", "Only the tournament's host can do that.", { cause: "not-hosting" });
}
