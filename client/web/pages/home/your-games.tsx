/** The browser's unfinished and recent games, with those that wait for the player first. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { t, isolate } from "../../i18n/format.ts";
import { playerName, spellCode } from "../../i18n/names.ts";
import type { ListedSeat } from "../../state/seats.ts";
import { seats } from "../../state/session.ts";
import { isOver, isUnscoredHunt, type Summary, storedPlayer } from "../../state/summary.ts";
import { setTabSeat } from "../../state/tab.ts";
import { usePolling } from "../../state/use-polling.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon } from "../../ui/icon.tsx";
import { refreshGames } from "./refresh-games.ts";
import { RematchNotice } from "./rematch-notice.tsx";

const PAGE = 5;
const REFRESH_EVERY_MS = 5000;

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
      ({ game }, index) => index < count.value || (game.wantsRematch ?? (isFresh && !isOver(game))),
    );
    await refreshGames(due, isFresh);
    games.value = listGames();
  }, REFRESH_EVERY_MS);

  function dismiss(seat: ListedSeat): void {
    seats.markSeen(seat);
    games.value = listGames();
  }

  const rematch = games.value.find(({ isNews, game }) => isNews && !isOver(game));
  return (
    <section class="card game-list" aria-label={t("games.title")}>
      <h2>{t("games.title")}</h2>
      {rematch && <RematchNotice seat={rematch} onDismiss={() => dismiss(rematch)} />}
      {games.value.length === 0 ? (
        <Empty icon="anchor">{t("games.none")}</Empty>
      ) : (
        <ul>
          {games.value.slice(0, count.value).map((seat) => (
            <GameRow key={seat.room + seat.secret} seat={seat} />
          ))}
        </ul>
      )}
      {games.value.length > count.value && (
        <button class="quiet" onClick={() => (count.value += PAGE)}>
          {t("list.more")}
        </button>
      )}
    </section>
  );
}

function GameRow({ seat }: { seat: ListedSeat }): VNode {
  const { opponent, mode, you, standing, shots = 0, wantsRematch = false } = seat.game;
  const kind = mode === "duel" ? "duel" : you === 0 ? "hiding" : "hunting";
  const isDue = urgencyOf(seat.game) === 0;
  return (
    <li>
      <a href={roomPath(seat.room)} onClick={() => setTabSeat(seat)}>
        <span>
          <strong>
            {opponent === null
              ? t("games.noOpponent")
              : t("games.against", { name: isolate(playerName(storedPlayer(opponent))) })}
          </strong>
          <small>{t("games.details", { kind, code: spellCode(seat.room), wantsRematch })}</small>
        </span>
        <span class={isDue ? "badge due" : "badge"}>
          {isDue && <Icon name="target" />}
          {isUnscoredHunt(seat.game)
            ? t("games.ended")
            : standing === "hunted" || standing === "hid"
              ? t(`games.score.${standing}`, { shots })
              : t(`games.standing.${standing}`)}
        </span>
      </a>
    </li>
  );
}

function listGames(): ListedSeat[] {
  return seats
    .all()
    .filter((seat): seat is ListedSeat => seat.game !== null)
    .sort((a, b) => urgencyOf(a.game) - urgencyOf(b.game));
}

function urgencyOf(game: Summary): number {
  if (isOver(game)) return 2;
  return ["your-turn", "to-place", "awaited"].includes(game.standing) ? 0 : 1;
}
