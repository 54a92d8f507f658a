/** A game that waits for a player who is offline, and what the other player can do about it. */
import { opponentOf, SEATS, type Seat } from "../../../../shared/game/seat.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { claimOf, isWaitingForBoth, type Claim } from "../../../../shared/summary/remedies.ts";
import { formatClock, joinSentences, t } from "../../i18n/format.ts";
import { isolatedName, subjectOf } from "../../i18n/names.ts";
import type { Presences } from "./use-presence.ts";

export interface Absence {
  /** Who is offline. */
  seat: Seat;
  /** The other player's. */
  claim: Claim | null;
  holdsClock: boolean;
}

/** Null unless an absence can be claimed, or keeps the clock from starting. */
export function absenceOf(view: View, presences: Presences): Absence | null {
  const seat = SEATS.find((each) => presences[each] === "offline");
  if (seat === undefined || view.phase === "ended") return null;
  const other = opponentOf(seat);
  const claim = presences[other] === "online" ? claimOf({ ...view, you: other }) : null;
  const holdsClock = isWaitingForBoth(view);
  return claim || holdsClock ? { seat, claim, holdsClock } : null;
}

/** `seconds` are those left until the claim. */
export function describeAbsence(view: View, absence: Absence, seconds: number): string {
  const { seat, claim, holdsClock } = absence;
  const values = {
    ...subjectOf(view, opponentOf(seat)),
    action: claim ? t(`claim.action.${claim.effect}`) : "",
  };
  return joinSentences(
    t("presence.offline", { name: isolatedName(view, seat) }),
    holdsClock && t("claim.clockWaits"),
    claim && seconds > 0 && t("claim.soon", { ...values, time: formatClock(seconds) }),
    claim && seconds === 0 && t("claim.now", values),
  );
}
