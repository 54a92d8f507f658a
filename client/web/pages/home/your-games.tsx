/** The player's challenges, unfinished games and recent games, with those that wait for them first. */
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { useImport } from "../../components/use-import.ts";
import { formatClock, isolate, t } from "../../i18n/format.ts";
import { playerName, spellCode } from "../../i18n/names.ts";
import { openGames } from "../../state/account-games.ts";
import { account } from "../../state/account.ts";
import { byUrgency, isDue, type OwnGame } from "../../state/game-order.ts";
import { localPath } from "../../state/local-games.ts";
import { useLocalGames } from "../../state/local/listing.ts";
import { seats } from "../../state/session.ts";
import { isOver, isUnscoredHunt, storedPlayer } from "../../state/summary.ts";
import { setTabSeat } from "../../state/tab.ts";
import { useOwnGames } from "../../state/use-own-games.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon } from "../../ui/icon.tsx";
import type { ChallengeRow } from "./challenge-row.tsx";
import { RematchNotice } from "./rematch-notice.tsx";

const PAGE = 5;

const loadChallengeRow = (): Promise<typeof ChallengeRow> =>
  import("./challenge-row.tsx").then((module) => module.ChallengeRow);

/** `onDue` is called when a game or a challenge waits for the player. None such is folded away. */
export function YourGames({ onDue }: { onDue: () => void }): VNode {
  const [count, setCount] = useState(PAGE);
  const games = byUrgency([...useOwnGames(count), ...useLocalGames()]);
  const row = useImport(games.some(({ challenge }) => challenge) ? loadChallengeRow : null);
  const due = games.filter(isDue).length;
  const shown = Math.max(count, due);
  useLayoutEffect(() => {
    if (due > 0) onDue();
  }, [due]);
  const rematch = games.find(({ seat, game }) => seat?.isNews && !isOver(game))?.seat;
  return (
    <section class="card game-list your-games" aria-label={t("games.title")}>
      <h2 tabIndex={-1}>{t("games.title")}</h2>
      {rematch && <RematchNotice seat={rematch} onDismiss={() => seats.markSeen(rematch)} />}
      {games.length === 0 ? (
        <NoGames />
      ) : (
        <ul>
          {games
            .slice(0, shown)
            .map((own) =>
              own.challenge && row.state === "ready" ? (
                <row.value key={own.room} {...own} challenge={own.challenge} />
              ) : (
                <GameRow key={own.room + (own.seat?.secret ?? "")} own={own} />
              ),
            )}
        </ul>
      )}
      {games.length > shown && (
        <button class="quiet" onClick={() => setCount(shown + PAGE)}>
          {t("list.more")}
        </button>
      )}
    </section>
  );
}

function NoGames(): VNode {
  if (!account.value) return <Empty icon="anchor">{t("games.none")}</Empty>;
  if (openGames.value === "loading") return <Empty icon="clock">{t("common.loading")}</Empty>;
  if (openGames.value === "failed") return <Empty icon="warning">{t("list.failed")}</Empty>;
  return <Empty icon="anchor">{t("games.noneOfAccount")}</Empty>;
}

function GameRow({ own }: { own: OwnGame }): VNode {
  const { room, game, seat, rated = false, local } = own;
  if (local === "two-players") return <TwoPlayerRow own={own} />;
  const { opponent, mode, you, standing, dueAt, shots = 0, wantsRematch = false } = game;
  const kind = rated ? "rated" : mode === "duel" ? "duel" : you === 0 ? "hiding" : "hunting";
  const seconds = Math.ceil(((dueAt ?? 0) - Date.now()) / 1000);
  return (
    <li>
      <a href={local ? localPath(room) : roomPath(room)} onClick={() => seat && setTabSeat(seat)}>
        <span>
          <strong>
            {game.isRace
              ? t("formatName.race")
              : opponent === null
                ? t("games.noOpponent")
                : t("games.against", {
                    name: isolate(playerName(storedPlayer(opponent, game.isAgainstGuest))),
                  })}
          </strong>
          <small>
            {local
              ? t("local.details", { kind })
              : t("games.details", { kind, code: spellCode(room), wantsRematch })}
          </small>
        </span>
        <span class="game-standing">
          <span class={isDue(own) ? "badge due" : "badge"}>
            {isDue(own) && <Icon name="target" />}
            {isUnscoredHunt(game)
              ? t("games.ended")
              : standing === "hunted" || standing === "hid"
                ? t(`games.score.${standing}`, { shots })
                : t(`games.standing.${standing}`)}
          </span>
          {seconds > 0 && (
            // The list is drawn too seldom to count seconds.
            <small>
              {seconds > 3600
                ? t("games.timeLeft", { time: formatClock(seconds) })
                : t("games.minutesLeft", { minutes: Math.floor(seconds / 60) })}
            </small>
          )}
        </span>
      </a>
    </li>
  );
}

/** Neither player is "you", so it is nobody's turn and nobody's win. */
function TwoPlayerRow({ own: { room, game } }: { own: OwnGame }): VNode {
  const nameOf = (name: string | null): string => isolate(playerName(storedPlayer(name ?? "")));
  return (
    <li>
      <a href={localPath(room)}>
        <span>
          <strong>
            {t("local.players", { first: nameOf(game.name), second: nameOf(game.opponent) })}
          </strong>
          <small>{t("local.details", { kind: game.mode })}</small>
        </span>
        <span class="game-standing">
          <span class="badge">{isOver(game) ? t("games.ended") : t("local.underWay")}</span>
        </span>
      </a>
    </li>
  );
}
