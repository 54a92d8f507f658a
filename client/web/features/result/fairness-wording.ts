/** The fairness verdict in words. */
import { createBoard, fireAt, type ShotResult } from "../../../../shared/game/board.ts";
import { cellIndex } from "../../../../shared/game/cell.ts";
import { checkFleet } from "../../../../shared/game/fleet.ts";
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { Cell, Seat, View } from "../../../sdk/index.ts";
import { nameCell } from "../../board/cell-name.ts";
import { describeRefusal } from "../../components/refusals.ts";
import { t, joinSentences } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";
import type { FairnessVerdict } from "./fairness-verdict.ts";
import type { Contradiction } from "./observations.ts";

export interface Finding {
  tone: "proved" | "partial" | "failed";
  title: string;
  text: string;
}

/** Null if there is nothing to check. */
export function findingOf(verdict: FairnessVerdict, view: View): Finding | null {
  const failed = { tone: "failed", title: t("fairness.failed") } as const;
  switch (verdict.status) {
    case "unrevealed":
      return null;
    case "unfair": {
      const fault = t("fairness.fault", subjectOf(view, verdict.seat));
      return { ...failed, text: joinSentences(describeUnfairness(verdict, view), fault) };
    }
    case "contradicted":
      return { ...failed, text: describeContradiction(verdict.contradiction, view) };
    case "consistent":
    case "restarted":
      return {
        tone: "partial",
        title: t(`fairness.${verdict.status}.title`),
        text: t(`fairness.${verdict.status}.text`),
      };
    case "fair":
      return describeFairGame(verdict);
  }
}

function describeFairGame({ missed, withdrawn }: { missed: number; withdrawn: number }): Finding {
  const text = joinSentences(
    t("fairness.fairText"),
    missed > 0 && t("fairness.missed", { missed }),
    withdrawn > 0 && t("fairness.withdrawn", { withdrawn }),
  );
  return { tone: "proved", title: t(missed > 0 ? "fairness.fairSince" : "fairness.fair"), text };
}

function describeUnfairness(
  { cause, cell, seat }: Extract<FairnessVerdict, { status: "unfair" }>,
  view: View,
): string {
  if (!cause) return "";
  if (cause === "illegal-fleet") {
    const checked = checkFleet(view.seats[seat]?.ships ?? [], view.rules);
    return joinSentences(t("fairness.illegalFleet"), !checked.ok && describeRefusal(checked.error));
  }
  const name = cell ? nameCell(cell, view.rules.size) : "";
  if (cause !== "wrong-answer") return t(`fairness.unfair.${cause}`, { cell: name });
  const answers = cell && answersAt(view, seat, cell);
  return answers ? t("fairness.wrongAnswer", { cell: name, ...answers }) : "";
}

/** What the server answered to the shot at a cell, and what the revealed fleet gives. */
function answersAt(
  { seats, rules }: View,
  owner: Seat,
  cell: Cell,
): { told: ShotResult; truth: ShotResult } | null {
  const board = createBoard(rules.size, seats[owner]?.ships ?? []);
  for (const shot of seats[opponentOf(owner)]?.shots ?? []) {
    const truth = fireAt(board, shot);
    if (cellIndex(shot, rules.size) === cellIndex(cell, rules.size))
      return { told: shot.result, truth };
  }
  return null;
}

function describeContradiction(contradiction: Contradiction, view: View): string {
  const owner = subjectOf(view, contradiction.owner);
  if (contradiction.kind !== "answer")
    return t("fairness.changed", { ...owner, kind: contradiction.kind });
  const cell = nameCell(contradiction.cell, view.rules.size);
  return t("fairness.changedAnswer", { ...owner, cell, told: contradiction.told });
}
