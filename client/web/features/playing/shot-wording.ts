/** A game's shots, in words for its viewer. */
import { opponentOf, type Seat } from "../../../../shared/game/seat.ts";
import type { ShotEvent } from "../../../../shared/protocol/events.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { latestShots, shotsOf } from "../../../../shared/summary/shots.ts";
import { lastSalvo } from "../../board/seat-picture.ts";
import { describeShot, type DescribedShot } from "../../components/describe-shot.ts";
import { t } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";

/** The latest shot, or under salvo turns the totals of the latest salvo. Empty before the first. */
export function describeLatestShots(view: View): string {
  const shots = latestShots(view);
  const [first, second] = shots;
  if (!first) return "";
  if (!second) return describeFiring(view, first, shots);
  const totals = t("playing.salvoTotals", {
    hits: shots.filter(({ result }) => result !== "miss").length,
    shots: shots.length,
    sunk: shots.filter(({ ship }) => ship).length,
  });
  const values = { ...subjectOf(view, first.seat), totals };
  return t(first.auto ? "playing.salvoByClock" : "playing.salvo", values);
}

/** Every shot of the latest salvo at a fleet. Empty under other turns, and before the first. */
export function describeSalvoAt(view: View, owner: Seat): string {
  const seat = opponentOf(owner);
  const fired = view.seats[seat]?.shots.length;
  if (!fired || view.rules.turnRule !== "salvo") return "";
  const shots = shotsOf(view, seat, fired - lastSalvo(view, owner).length);
  return shots[0] ? describeFiring(view, shots[0], shots) : "";
}

export function describeShotEvent(event: ShotEvent, view: View): string {
  const shot = { ...event, result: event.type, ship: event.type === "sunk" ? event.ship : null };
  return describeFiring(view, event, [shot]);
}

function describeFiring(
  view: View,
  { seat, auto }: { seat: Seat; auto: boolean },
  fired: DescribedShot[],
): string {
  const shots = fired.map((shot) => describeShot(shot, view.rules.size)).join(t("shot.separator"));
  return t(auto ? "shot.byClock" : "shot.fired", { ...subjectOf(view, seat), shots });
}
