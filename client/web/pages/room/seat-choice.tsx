/** Asks which seat a new tab is for, when the browser holds both. */
import type { VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import { t, isolate } from "../../i18n/format.ts";
import { playerName } from "../../i18n/names.ts";
import type { HeldSeat } from "../../state/seats.ts";
import { storedPlayer } from "../../state/summary.ts";
import { setTabSeat } from "../../state/tab.ts";
import { EntryCard } from "./entry-card.tsx";

interface SeatChoiceProps {
  held: HeldSeat[];
  view: View | null;
  onEnter: () => void;
}

export function SeatChoice({ held, view, onEnter }: SeatChoiceProps): VNode {
  function choose(seat: HeldSeat): void {
    setTabSeat(seat);
    onEnter();
  }
  return (
    <EntryCard icon="anchor" caption={t("seats.caption")} title={t("seats.title")}>
      {held.toReversed().map((seat, index) => {
        const isInUse = Boolean(seat.game && view?.seats[seat.game.you]?.online);
        return (
          <button key={seat.secret} class={isInUse ? "" : "primary"} onClick={() => choose(seat)}>
            {seat.game && seat.game.name !== seat.game.opponent
              ? t("seats.playAs", {
                  isInUse,
                  name: isolate(playerName(storedPlayer(seat.game.name))),
                })
              : t("seats.playSide", { side: (seat.game?.you ?? index) + 1 })}
          </button>
        );
      })}
    </EntryCard>
  );
}
