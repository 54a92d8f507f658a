/** An account's games, as the server lists them for every device. */
import { signal } from "@preact/signals";
import { opponentOf } from "../../../shared/game/seat.ts";
import type { ArchivedGame, HistoryPage, OpenGame } from "../../../shared/protocol/history.ts";
import { requestJson } from "../../sdk/http.ts";
import { account } from "./account.ts";
import type { OwnGame } from "./game-order.ts";
import { storedName, summarize, type Standing } from "./summary.ts";

const RECENT_GAMES = 10;

export const openGames = signal<OwnGame[] | "loading" | "failed">("loading");
export const recentGames = signal<OwnGame[]>([]);

let requests = 0;

/** A failure keeps the list that is known. Of two answers, the later request's counts. */
export async function loadOpenGames(): Promise<void> {
  if (!account.value) return;
  const request = ++requests;
  const read = await requestJson<{ games: OpenGame[] }>("/api/me/games");
  if (request !== requests) return;
  if (read.ok) openGames.value = read.value.games.map(fromOpen);
  else if (openGames.value === "loading") openGames.value = "failed";
}

export async function loadRecentGames(): Promise<void> {
  if (!account.value) return;
  const name = encodeURIComponent(account.value.name);
  const read = await requestJson<HistoryPage>(`/api/players/${name}/games?limit=${RECENT_GAMES}`);
  if (read.ok) recentGames.value = read.value.games.map(fromArchived);
}

function fromOpen(view: OpenGame): OwnGame {
  const { room, rated, rules, you, seats, phase, challenged } = view;
  const game = summarize(view, you ?? (seats[0] ? 1 : 0));
  if (!view.challenge || !seats.includes(null) || phase === "ended") return { room, rated, game };
  const opponent = challenged ?? game.opponent;
  return { room, rated, game: { ...game, opponent }, challenge: { isOwn: you !== null, rules } };
}

function fromArchived(archived: ArchivedGame): OwnGame {
  const { room, rated, rules, seat: you, seats, reason } = archived;
  const other = seats[opponentOf(you)];
  const number = you === 0 ? 2 : 1;
  const stranger = reason === "aborted" ? null : storedName({ kind: "unnamed", number });
  const game = {
    you,
    name: seats[you].name ?? "",
    opponent: other.bot
      ? storedName({ kind: "computer", level: other.bot })
      : (other.name ?? stranger),
    ...(!other.account && { isAgainstGuest: true as const }),
    mode: rules.mode,
    watchable: true,
    standing: standingOf(archived),
    shots: seats[1].fired,
  };
  return { room, rated, game };
}

function standingOf({ rules, seat, winner, reason }: ArchivedGame): Standing {
  if (winner === null) return reason === "abandoned" ? "abandoned" : "called-off";
  if (rules.mode === "hunt" && reason === "sunk") return seat === 1 ? "hunted" : "hid";
  return winner === seat ? "won" : "lost";
}
