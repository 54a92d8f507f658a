/** The fairness verdict, with what it proves and what it does not. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Seat, View } from "../../../sdk/index.ts";
import { counted, isolatedName } from "../../i18n/wording.ts";
import { nameCell } from "../../state/preferences.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { checkFairness, type FairnessVerdict } from "./fairness-verdict.ts";
import type { Contradiction } from "./observations.ts";
import { observationsOf } from "./use-observations.ts";

interface Finding {
  tone: "proved" | "partial" | "failed";
  title: string;
  text: string;
}

const ICONS = { proved: "shield", partial: "eye", failed: "warning" } as const;
const LIMITS =
  "The check cannot show that the server kept a fleet secret, that the clock was fair or that " +
  "anyone really resigned. It also trusts this page, which comes from the same server.";

export function Fairness({ room, view }: RoomProps): VNode | null {
  const verdict = useMemo(() => checkFairness(observationsOf(room), room.view), [room, room.view]);
  const finding = findingOf(verdict, view);
  if (!finding) return null;
  const { tone, title, text } = finding;
  const heading = (
    <>
      <Icon name={ICONS[tone]} />
      <strong>{title}</strong>
    </>
  );
  return tone === "failed" ? (
    <div class="fairness" data-tone={tone} role="alert">
      <p>{heading}</p>
      <p>{text}</p>
    </div>
  ) : (
    <details class="fairness" data-tone={tone}>
      <summary>{heading}</summary>
      <p>{text}</p>
      <p class="muted">{LIMITS}</p>
    </details>
  );
}

function findingOf(verdict: FairnessVerdict, view: View): Finding | null {
  const failed = { tone: "failed", title: "This game fails the fairness check" } as const;
  switch (verdict.status) {
    case "unrevealed":
      return null;
    case "unfair": {
      const fault = `The fault is in what the server said of ${fleetOf(view, verdict.seat)}.`;
      return { ...failed, text: `${verdict.problem} ${fault}` };
    }
    case "contradicted":
      return { ...failed, text: describeContradiction(verdict.contradiction, view) };
    case "consistent":
      return {
        tone: "partial",
        title: "Only the record's consistency was checked",
        text:
          "The revealed ships agree with the commitments and answers that the server gives now. " +
          "This browser has no note of the game in play, so it cannot tell if those were changed.",
      };
    case "restarted":
      return {
        tone: "partial",
        title: "Checked from the second placing",
        text:
          "The server went back to before a fleet was placed, as it may when its store fails. " +
          "Everything since then checks out, but the earlier fleet was never revealed.",
      };
    case "fair":
      return describeFairGame(verdict);
  }
}

function describeFairGame({ missed, withdrawn }: { missed: number; withdrawn: number }): Finding {
  const sentences = [
    "This browser noted each fleet's commitment (a SHA-256 fingerprint) during the game, and the",
    "revealed ships match: they were legal, did not move after that, and agree with every answer.",
    missed > 0 && `It arrived after ${counted(missed, "shot")}, and cannot speak for that time.`,
    withdrawn > 0 &&
      `The server took back ${counted(withdrawn, "shot")}, as it may when its store fails; ` +
        "no ship lay where a miss was called, and no hit was on water.",
  ];
  const title = missed > 0 ? "Fair play verified since you arrived" : "Fair play verified";
  return { tone: "proved", title, text: sentences.filter(Boolean).join(" ") };
}

function describeContradiction(contradiction: Contradiction, view: View): string {
  const fleet = fleetOf(view, contradiction.owner);
  if (contradiction.kind === "answer") {
    const shot = `the shot at ${nameCell(contradiction.cell, view.rules.size)} on ${fleet}`;
    return `The server answered "${contradiction.told}" to ${shot}, and later said otherwise.`;
  }
  const changed = {
    commitment: "the commitment",
    lengths: "the ships' lengths",
    ships: "the ships' places",
    sunk: "a sunk ship",
  };
  return `The server changed ${changed[contradiction.kind]} of ${fleet} after this browser noted it.`;
}

function fleetOf(view: View, owner: Seat): string {
  return owner === view.you ? "your fleet" : `${isolatedName(view, owner)}'s fleet`;
}
