/**
 * The only way by which a tournament reaches anyone. It never holds a player's id, and until a race
 * is over, neither its fleet nor a hunter's cells.
 */
import { bySeat } from "../../shared/game/seat.ts";
import {
  PAGE_SIZE,
  type RaceReport,
  type Standing,
  type TournamentGame,
  type TournamentView,
} from "../../shared/protocol/tournament.ts";
import { accountKindOf } from "../../shared/room/player-id.ts";
import { standingsOf } from "../../shared/tournament/standings.ts";
import type { StoredPairing, Tournament } from "./copy.ts";

/** Up to these a view is whole. Past them it has a page, so that its size stops growing. */
const WHOLE = { standings: 64, games: 500 };
const FIRST_PAGE = 32;
const HIDDEN_TITLE = "…";

/** The offsets of the pages that are wanted in place of the first. */
export interface Paging {
  standings?: number;
  games?: number;
}

interface Digest {
  standings: Standing[];
  byPlayer: Map<string, Standing>;
  /** By entrant's number. */
  hunts: Map<number, StoredPairing>;
  games: StoredPairing[];
  spectators: TournamentView;
}

/** By a state's pairings and revision, since a node makes thousands of views of each. */
const digests = new WeakMap<Tournament["pairings"], { revision: string; digest: Digest }>();

export function viewOf(
  state: Tournament,
  player: string | null,
  paging: Paging = {},
): TournamentView {
  const { spectators, standings, games, byPlayer, hunts } = digestOf(state);
  const view = { ...spectators, now: Date.now() };
  if (paging.standings !== undefined) {
    view.standings = standings.slice(paging.standings, paging.standings + PAGE_SIZE);
  }
  if (paging.games !== undefined) {
    Object.assign(view, gamesPage(state, games.slice(paging.games, paging.games + PAGE_SIZE)));
  }
  view.you = byPlayer.get(player ?? "") ?? null;
  view.hosting = player === state.row.host;
  // A host who has entered must learn no more than the other hunters.
  if (
    view.hosting &&
    state.format === "race" &&
    !state.entrants.some((each) => each.player === player)
  ) {
    view.standings = view.standings.map((row) => ({
      ...row,
      hits: hunts.get(row.entrant)?.hits ?? 0,
    }));
  }
  return view;
}

export function allStandingsOf(state: Tournament): Standing[] {
  return digestOf(state).standings;
}

/** The player's standing, if they have one. */
export function standingOf(state: Tournament, player: string | null): Standing | undefined {
  return digestOf(state).byPlayer.get(player ?? "");
}

export function isClosed({ row, safeguards }: Tournament): boolean {
  return safeguards.sanctions.find("tournament-closure", row.code) !== undefined;
}

export function isEntryOpen({ row, format }: Tournament): boolean {
  const isDrawn = format === "knockout" || format === "round-robin";
  return row.entryOpen === 1 && (row.phase === "open" || (row.phase === "running" && !isDrawn));
}

function digestOf(state: Tournament): Digest {
  const revision = `${state.row.revision} ${state.safeguards.sanctions.version}`;
  const cached = digests.get(state.pairings);
  if (cached?.revision === revision) return cached.digest;

  const games = state.pairings.filter(({ outcome, stage }) =>
    outcome === null ? stage !== "unopened" : outcome !== "bye",
  );
  const running = games.filter(({ outcome }) => outcome === null);
  const hunts = new Map(
    state.format === "race" ? games.map((game) => [game.seats[1] ?? 0, game]) : [],
  );
  const standings = describeStandings(state, running, hunts);
  const byPlayer = new Map(
    standings.map((row) => [state.entrants[row.entrant - 1]?.player ?? "", row]),
  );
  // Somebody who was removed before any game is in no standings, but has to be told.
  for (const { player, number: entrant, rating, status } of state.entrants) {
    if (status !== "removed" || byPlayer.has(player)) continue;
    byPlayer.set(player, {
      ...{ rank: standings.length + 1, entrant, name: null, account: accountKindOf(player) },
      ...{ rating, status, points: 0, games: 0, wins: 0, byes: 0, playing: null },
    });
  }
  const isSmall = standings.length <= WHOLE.standings;
  const shown =
    isSmall && games.length <= WHOLE.games
      ? games
      : [
          ...running,
          ...games
            .slice(-FIRST_PAGE)
            .filter(({ outcome }) => outcome !== null)
            .reverse(),
        ].slice(0, FIRST_PAGE);
  const spectators: TournamentView = {
    ...describeTournament(state),
    ...{ entrantCount: standings.length, gameCount: games.length, runningCount: running.length },
    standings: isSmall ? standings : standings.slice(0, FIRST_PAGE),
    ...gamesPage(state, shown),
    ...{ now: 0, hosting: false, you: null },
  };
  const digest = { standings, byPlayer, hunts, games, spectators };
  digests.set(state.pairings, { revision, digest });
  return digest;
}

function describeTournament(
  state: Tournament,
): Omit<
  TournamentView,
  `${string}Count` | "standings" | "games" | "byes" | "now" | "hosting" | "you"
> {
  const { row, settings, pairings } = state;
  const { code, revision, phase, rounds, startsAt, endsAt, endedAt, next } = row;
  const round = pairings.at(-1)?.round ?? Number(phase === "running");
  return {
    ...{ code, revision, ...settings, phase, round, rounds, startsAt, endsAt, endedAt, next },
    title:
      isClosed(state) || state.safeguards.filter.isObscene(settings.title)
        ? HIDDEN_TITLE
        : settings.title,
    entryOpen: isEntryOpen(state),
    roundStartedAt: pairings.find((pairing) => pairing.round === round)?.createdAt ?? null,
    hasFleet: row.fleet !== null,
    race: phase === "ended" && row.race !== null ? (JSON.parse(row.race) as RaceReport) : null,
  };
}

function describeStandings(
  state: Tournament,
  running: StoredPairing[],
  hunts: Digest["hunts"],
): Standing[] {
  const playing = new Map(
    running.flatMap((game) => game.seats.map((entrant) => [entrant, roomOf(game)])),
  );
  const standings = standingsOf(state).map((ranking): Standing => {
    const hunt = hunts.get(ranking.entrant);
    return {
      ...ranking,
      name: nameOf(state, ranking.entrant),
      account: accountKindOf(state.entrants[ranking.entrant - 1]?.player ?? ""),
      playing: playing.get(ranking.entrant) ?? null,
      ...(hunt && { room: roomOf(hunt) }),
      ...(hunt && state.row.phase === "ended" && { hits: hunt.hits }),
    };
  });
  return state.row.phase === "open" ? standings.reverse() : standings;
}

function gamesPage(
  state: Tournament,
  games: StoredPairing[],
): Pick<TournamentView, "games" | "byes"> {
  const rounds = new Set(games.map(({ round }) => round));
  const byes = state.pairings.filter(
    ({ outcome, round }) => outcome === "bye" && rounds.has(round),
  );
  return {
    games: games.map((game) => describeGame(state, game)),
    byes: byes.slice(-FIRST_PAGE).map(({ round, slot, seats: [entrant] }) => {
      return { round, slot, entrant: entrant ?? 0, name: nameOf(state, entrant) };
    }),
  };
}

function describeGame(state: Tournament, game: StoredPairing): TournamentGame {
  const { round, slot, seats, outcome, winner } = game;
  return {
    ...{ room: roomOf(game), round, slot, entrants: seats, winner },
    names: bySeat((seat) => nameOf(state, seats[seat])),
    ended: outcome !== null,
    forfeit: outcome === "forfeit",
  };
}

/** Nobody is sent to a room before it is there. */
function roomOf({ room, stage }: StoredPairing): string | null {
  return stage === "unopened" ? null : room;
}

function nameOf(state: Tournament, number: number | null): string | null {
  const entrant = number === null ? undefined : state.entrants[number - 1];
  if (!entrant || entrant.status === "removed" || isClosed(state)) return null;
  return state.safeguards.hidesName(entrant.player, entrant.name, "public") ? null : entrant.name;
}
