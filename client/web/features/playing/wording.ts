/** What is happening in a game, in words for its viewer. */
import type { Seat } from "../../../../shared/game/seat.ts";
import { isShotEvent, type RoomEvent } from "../../../../shared/protocol/events.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { dueOf } from "../../../../shared/summary/due.ts";
import { outcomeOf } from "../../../../shared/summary/outcome.ts";
import { latestShots } from "../../../../shared/summary/shots.ts";
import { describeShot, type DescribedShot } from "../../components/describe-shot.ts";
import { t, formatList, joinSentences, isolate } from "../../i18n/format.ts";
import { isolatedName, subjectOf } from "../../i18n/names.ts";

export function headlineOf(view: View): string {
  const due = dueOf(view);
  switch (due.kind) {
    case "turn":
      return t("due.turn", subjectOf(view, due.seat));
    case "fleets": {
      const names = due.seats.map((seat) => isolatedName(view, seat));
      return t("due.fleets", { names: formatList(names, "conjunction") });
    }
    default:
      return t(`due.${due.kind}`);
  }
}

/** The latest shot, or under salvo turns the whole of the latest salvo. Empty before the first. */
export function describeLatestShots(view: View): string {
  const shots = latestShots(view);
  return shots[0] ? describeFiring(view, shots[0], shots) : "";
}

/** What a screen reader is told of an event, given the view after it. Empty if nothing. */
export function announcementOf(event: RoomEvent, view: View): string {
  if (isShotEvent(event)) {
    const shot = { ...event, result: event.type, ship: event.type === "sunk" ? event.ship : null };
    return joinSentences(describeFiring(view, event, [shot]), promptOf(view));
  }
  switch (event.type) {
    case "turn":
      return event.turn === null ? "" : announceState(view);
    case "ended":
      return announceState(view);
    case "joined":
    case "placed":
    case "peeked":
      return event.seat === view.you
        ? ""
        : t(`announce.${event.type}`, { name: isolatedName(view, event.seat) });
    case "chat":
      return event.seat === view.you
        ? ""
        : t("announce.chat", { name: isolatedName(view, event.seat), text: isolate(event.text) });
    default:
      return "";
  }
}

/** The present state of the game, without the events that led to it. */
export function announceState(view: View): string {
  if (view.phase !== "ended")
    return promptOf(view) || t("announce.headline", { headline: headlineOf(view) });
  const outcome = outcomeOf(view);
  return !("winner" in outcome)
    ? t("announce.calledOff")
    : t("announce.winner", subjectOf(view, outcome.winner));
}

function promptOf(view: View): string {
  const due = dueOf(view);
  if (due.kind !== "turn" || !due.isYours) return "";
  return due.salvo === null
    ? t("announce.yourTurn")
    : t("announce.yourSalvo", { count: due.salvo });
}

function describeFiring(
  view: View,
  { seat, auto }: { seat: Seat; auto: boolean },
  fired: DescribedShot[],
): string {
  const shots = fired.map((shot) => describeShot(shot, view.rules.size)).join(t("shot.separator"));
  return t(auto ? "shot.byClock" : "shot.fired", { ...subjectOf(view, seat), shots });
}
