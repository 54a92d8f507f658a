/** The browser's unfinished and recent games, with those that wait for the player first. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { spellCode } from "../../i18n/wording.ts";
import { roomPath } from "../../state/routes.ts";
import type { HeldSeat } from "../../state/seats.ts";
import { seats } from "../../state/session.ts";
import { isOver, type Standing, type Summary } from "../../state/summary.ts";
import { setTabSeat } from "../../state/tab.ts";
import { usePolling } from "../../state/use-polling.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon } from "../../ui/icon.tsx";
import { refreshGames } from "./refresh-games.ts";

type Game = HeldSeat & { game: Summary };

const PAGE = 5;
const REFRESH_EVERY_MS = 5000;

const STANDINGS: Record<Standing, string> = {
  "your-turn": "Your turn",
  "to-place": "Place your fleet",
  "their-turn": "Their turn",
  waiting: "Waiting",
  won: "Won",
  lost: "Lost",
  "called-off": "Called off",
};

export function hasUnfinishedGames(): boolean {
  return listGames().some(({ game }) => !isOver(game));
}

export function YourGames(): VNode {
  const games = useSignal(listGames());
  const count = useSignal(PAGE);
  usePolling(async (isFresh) => {
    const listed = listGames();
    // A game beyond the fold may have become the player's turn, and so belong at the top.
    const due = listed.filter(
      ({ game }, index) => index < count.value || (isFresh && !isOver(game)),
    );
    await refreshGames(due, isFresh);
    games.value = listGames();
  }, REFRESH_EVERY_MS);

  return (
    <section class="card game-list" aria-label="Your games">
      <h2>Your games</h2>
      {games.value.length === 0 ? (
        <Empty icon="anchor">Games that you play in this browser are kept here.</Empty>
      ) : (
        <ul>
          {games.value.slice(0, count.value).map((seat) => (
            <GameRow key={seat.room + seat.secret} seat={seat} />
          ))}
        </ul>
      )}
      {games.value.length > count.value && (
        <button class="quiet" onClick={() => (count.value += PAGE)}>
          Show more
        </button>
      )}
    </section>
  );
}

function GameRow({ seat }: { seat: Game }): VNode {
  const { opponent, mode, you, standing } = seat.game;
  const kind = mode === "duel" ? "Duel" : you === 0 ? "Hiding" : "Hunting";
  const isDue = urgencyOf(seat.game) === 0;
  return (
    <li>
      <a href={roomPath(seat.room)} onClick={() => setTabSeat(seat)}>
        <span>
          <strong>{opponent === null ? "No opponent yet" : `Against ${opponent}`}</strong>
          <small>
            {kind} · {spellCode(seat.room)}
          </small>
        </span>
        <span class={isDue ? "badge due" : "badge"}>
          {isDue && <Icon name="target" />}
          {STANDINGS[standing]}
        </span>
      </a>
    </li>
  );
}

function listGames(): Game[] {
  return seats
    .all()
    .filter((seat): seat is Game => seat.game !== null)
    .sort((a, b) => urgencyOf(a.game) - urgencyOf(b.game));
}

function urgencyOf(game: Summary): number {
  if (isOver(game)) return 2;
  return game.standing === "your-turn" || game.standing === "to-place" ? 0 : 1;
}
