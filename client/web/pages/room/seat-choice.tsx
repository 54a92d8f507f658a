/** Asks which seat a new tab is for, when the browser holds both. */
import type { VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import type { HeldSeat } from "../../state/seats.ts";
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
    <EntryCard icon="anchor" caption="Both seats are yours" title="Which side is this tab?">
      {held.toReversed().map((seat, index) => {
        const isInUse = seat.game && view?.seats[seat.game.you]?.online;
        return (
          <button key={seat.secret} class={isInUse ? "" : "primary"} onClick={() => choose(seat)}>
            Play as {seat.game?.name ?? `side ${index + 1}`}
            {isInUse && " (open elsewhere)"}
          </button>
        );
      })}
    </EntryCard>
  );
}
