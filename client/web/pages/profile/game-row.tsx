/** One game of a history: how it ended, against whom, and its replay and record. */
import type { VNode } from "preact";
import { presetOf } from "../../../../shared/game/rules.ts";
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { ArchivedGame } from "../../../../shared/protocol/history.ts";
import { roomPath, watchPath } from "../../../../shared/protocol/room-link.ts";
import { playerIn } from "../../../../shared/summary/players.ts";
import { Problem } from "../../components/notices.tsx";
import { PlayerName } from "../../components/player-name.tsx";
import { RatingDifference } from "../../components/rating.tsx";
import { saveJson } from "../../components/save-json.ts";
import { useAction } from "../../components/use-action.ts";
import { formatDate } from "../../i18n/dates.ts";
import { isolate, t } from "../../i18n/format.ts";
import { playerName } from "../../i18n/names.ts";
import { titleOfRules } from "../../i18n/rules.ts";
import { account } from "../../state/account.ts";
import { readJson } from "../../state/use-json.ts";
import { Icon } from "../../ui/icon.tsx";

/** A game's players open it from their seats, which works even if it was closed to spectators. */
export function replayPath(room: string, isPlayer: boolean): string {
  return `${isPlayer ? roomPath(room) : watchPath(room)}?replay`;
}

export function GameRow({ game, isOwner }: { game: ArchivedGame; isOwner: boolean }): VNode {
  const { room, rules, rated, listed, seat, seats, endedAt } = game;
  const download = useAction();
  const { rating } = seats[seat];
  const opponent = playerIn(game, opponentOf(seat), true);
  const isNamed = opponent.kind !== "unnamed";
  const name = isNamed ? playerName(opponent) : t("history.anonymous");
  const isPlayer = seats.some((each) => each.account && each.name === account.value?.name);
  const ending = endingOf(game);
  const about = { name: isolate(name), date: formatDate(endedAt, "minute") };
  const result = t("history.ending", { ending });
  const preset = presetOf(rules);
  const title = preset ? t(`preset.${preset}`) : titleOfRules(rules);
  const shots = rules.mode === "hunt" ? seats[1].fired : seats[seat].fired;
  return (
    <li>
      <div class="history-outcome">
        <a
          class="history-result"
          data-ending={ending}
          href={replayPath(room, isOwner || isPlayer)}
          aria-label={t("history.replay", { result, ...about })}
        >
          {result}
        </a>
        {rating && <RatingDifference {...rating} />}
      </div>
      <div class="history-words">
        <p>{isNamed ? <PlayerName player={opponent} /> : name}</p>
        <small>{t("history.details", { title, rated, reason: game.reason, shots })}</small>
        <small>{t("history.date", { date: about.date, listed })}</small>
      </div>
      <button
        class="quiet"
        aria-label={t("history.download", about)}
        title={t("result.downloadLabel")}
        aria-disabled={download.busy}
        onClick={() =>
          download.run(async () => saveJson(room, await readJson(`/rooms/${room}/record`)))
        }
      >
        <Icon name="download" />
      </button>
      <Problem text={download.problem} />
    </li>
  );
}

/** A hunt is no contest between its two seats. */
function endingOf({ rules, winner, seat }: ArchivedGame): string {
  if (winner === null) return "none";
  if (rules.mode === "hunt") return seat === 0 ? "hid" : "hunted";
  return winner === seat ? "won" : "lost";
}
