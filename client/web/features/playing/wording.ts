/** What is happening in a game, in words for its viewer. */
import type { RoomEvent } from "../../../../shared/protocol/events.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { dueOf } from "../../../../shared/summary/due.ts";
import { outcomeOf } from "../../../../shared/summary/outcome.ts";
import { isWaitingForBoth, losesOnNextTimeout } from "../../../../shared/summary/remedies.ts";
import { chatText } from "../../components/chat-text.ts";
import { t, formatList, joinSentences, isolate } from "../../i18n/format.ts";
import { isolatedName, subjectOf } from "../../i18n/names.ts";

export function headlineOf(view: View): string {
  const due = dueOf(view);
  switch (due.kind) {
    case "turn":
      return due.isYours && lastChanceOf(view)
        ? t("due.lastChance")
        : t("due.turn", subjectOf(view, due.seat));
    case "first-turn":
      return isWaitingForBoth(view) && view.seats.some((seat) => !seat?.online)
        ? t("due.both")
        : t("due.first-turn");
    case "fleets": {
      const names = due.seats.map((seat) => isolatedName(view, seat));
      return t("due.fleets", { names: formatList(names, "conjunction") });
    }
    default:
      return t(`due.${due.kind}`);
  }
}

/** Empty unless the viewer loses by missing one more turn. */
export function lastChanceOf(view: View): string {
  return view.you !== null && losesOnNextTimeout(view, view.you) ? t("fire.lastChance") : "";
}

/** What a screen reader is told of any event but a shot, given the view after it. Empty if nothing. */
export function announcementOf(event: RoomEvent, view: View): string {
  switch (event.type) {
    case "turn":
      return event.turn === null ? "" : announceState(view);
    case "ended":
      return announceState(view);
    case "unseated":
      return t("announce.unseated");
    case "joined":
    case "placed":
    case "peeked":
      return event.seat === view.you
        ? ""
        : t(`announce.${event.type}`, { name: isolatedName(view, event.seat) });
    case "chat":
      return event.seat === view.you
        ? ""
        : t("announce.chat", {
            name: isolatedName(view, event.seat),
            text: isolate(chatText(event.text)),
          });
    default:
      return "";
  }
}

/** The present state of the game, without the events that led to it. */
export function announceState(view: View): string {
  if (view.phase !== "ended")
    return promptOf(view) || t("announce.headline", { headline: headlineOf(view) });
  // The result of a forfeit says who has won it.
  if (view.tournament && view.reason === "aborted") return t("result.reason.other");
  const outcome = outcomeOf(view);
  if (outcome.result === "no-winner") return t("announce.noWinner");
  if (outcome.result === "called-off")
    return t("announce.calledOff", { cause: outcome.cause ?? "other" });
  const { winner, loser, reason, shots, isFullHunt } = outcome;
  if (isFullHunt) return t("announce.huntOver", { ...subjectOf(view, winner), shots });
  return joinSentences(
    // A hunt's winner may have lost the match, which the result screen works out.
    view.rules.mode === "hunt"
      ? t("announce.huntEnded")
      : t("announce.winner", subjectOf(view, winner)),
    reason !== "sunk" &&
      reason !== "other" &&
      t(`announce.reason.${reason}`, subjectOf(view, loser)),
  );
}

/** Empty unless it is the viewer's turn. */
export function promptOf(view: View): string {
  const due = dueOf(view);
  if (due.kind !== "turn" || !due.isYours) return "";
  return joinSentences(
    due.salvo === null ? t("announce.yourTurn") : t("announce.yourSalvo", { count: due.salvo }),
    lastChanceOf(view),
  );
}
