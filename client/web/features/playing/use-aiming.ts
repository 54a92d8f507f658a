/** Turns a player's choices of cells into shots. */
import { useRef, useState } from "preact/hooks";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { isMyTurn } from "../../../../shared/summary/due.ts";
import type { Cell } from "../../../sdk/index.ts";
import { seatPicture } from "../../board/picture.ts";
import type { Targeting } from "../../components/fleets/fleets.tsx";
import { useAction } from "../../components/use-action.ts";
import { useDraft } from "../../state/use-draft.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { choose, readAim, writeAim, type Means, type Obstacle } from "./aim.ts";

export interface Aiming extends Targeting {
  /** Why the latest choice of this turn did nothing. */
  refused: { cell: Cell; obstacle: Obstacle } | null;
  problem: string | null;

  fire: () => void;
}

export function useAiming({ room, view }: RoomProps): Aiming {
  const firing = useAction();
  const [draft, setDraft] = useDraft(view, "aim");
  const [refusal, setRefusal] = useState<{ fired: number; refused: Aiming["refused"] }>();
  const clicks = useRef(0);
  const { size } = view.rules;
  const you = view.you ?? 0;
  const fired = view.seats[you]?.stats.fired ?? 0;
  const aimed = (): Cell[] => (isMyTurn(view) ? readAim(draft.value, fired, size) : []);
  const cells = aimed();

  function fire(): void {
    const shots = aimed();
    if (shots.length > 0 && shots.length === view.shotsDue) firing.run(() => room.fire(shots));
  }

  function chooseCell(cell: Cell, means: Means): void {
    if (means === "mouse" && clicks.current > 1) return;
    const { marks } = seatPicture(view, opponentOf(you));
    const choice = choose({ view, marks, aimed: aimed() }, cell, means);
    setRefusal({ fired, refused: "obstacle" in choice ? { cell, ...choice } : null });
    if ("obstacle" in choice) return;
    setDraft(writeAim(fired, choice.aimed, size));
    if (choice.fire) fire();
  }

  return {
    ready: isMyTurn(view) && !firing.busy,
    pending: firing.busy && cells.length > 0,
    cells,
    refused: refusal?.fired === fired ? refusal.refused : null,
    problem: refusal?.fired === fired && !refusal.refused ? firing.problem : null,
    notePress(event) {
      clicks.current = event.detail;
    },
    choose: chooseCell,
    fire,
  };
}
