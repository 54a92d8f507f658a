/** The line under the rematch buttons: who has asked, who is away, or what a rematch would bring. */
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { isFull, rematchAsker } from "../../../../shared/summary/players.ts";
import { t } from "../../i18n/format.ts";
import { isolatedName } from "../../i18n/names.ts";
import { isLocal } from "../../state/local-games.ts";

export function rematchNewsOf(view: View): string {
  const { you, next, seats, rules } = view;
  if (!isFull(view) || view.archived) return "";
  if (next !== null) return t("rematch.agreed");
  const asker = rematchAsker(view);
  if (asker !== null && asker !== you) {
    const name = isolatedName(view, asker);
    return t(seats[asker]?.online ? "rematch.wanted" : "rematch.askerLeft", { name });
  }
  if (you === null && isLocal(view)) {
    return rules.mode === "hunt"
      ? t("rematch.hunts", { name: isolatedName(view, 0) })
      : t("rematch.first", { you: false, name: isolatedName(view, 1) });
  }
  if (you === null) return t("rematch.follow");
  const name = isolatedName(view, opponentOf(you));
  if (!seats[opponentOf(you)]?.online) return t("rematch.away", { name });
  if (asker === you) return t("rematch.waiting", { name });
  if (rules.mode === "hunt") return t(you === 0 ? "rematch.youHunt" : "rematch.youHide");
  return t("rematch.first", { you: you === 1, name });
}
