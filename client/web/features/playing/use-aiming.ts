/** Turns a player's choices of cells into shots. */
import { useEffect, useRef, useState } from "preact/hooks";
import { cellIndex } from "../../../../shared/game/cell.ts";
import { completeAim } from "../../../../shared/game/known-water.ts";
import { randomFrom } from "../../../../shared/game/random.ts";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { isMyTurn } from "../../../../shared/summary/due.ts";
import type { Cell } from "../../../sdk/index.ts";
import { seatPicture } from "../../board/seat-picture.ts";
import type { Targeting } from "../../components/fleets/fleets.tsx";
import { useDraft } from "../../state/use-draft.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { choose, readAim, writeAim, type Means, type Obstacle } from "./aim.ts";
import { atLastMoment } from "./last-moment.ts";
import { ShotQueue, type Unfired } from "./shot-queue.ts";

export interface Aiming extends Targeting {
  /** Why the latest choice of this turn did nothing. */
  refused: { cell: Cell; obstacle: Obstacle } | null;
  unfired: Unfired | null;
  /** The latest turn was fired by the page, because its time was running out. */
  wasHurried: boolean;
  fire: () => void;
}

const random = randomFrom((words) => crypto.getRandomValues(words));

export function useAiming({ room, view }: RoomProps): Aiming {
  const [queue] = useState(() => new ShotQueue(room));
  const [draft, setDraft] = useDraft(view, "aim");
  const [refusal, setRefusal] = useState<{ turn: number; refused: Aiming["refused"] }>();
  const [wasHurried, setHurried] = useState(false);
  const clicks = useRef(0);
  const { size } = view.rules;
  const you = view.you ?? 0;

  // These read the room's own view, since two clicks can come between one render and the next.
  /** Counts the queued shots too, so that an aim taken behind them outlasts their answers. */
  const nextTurn = (): number =>
    (room.view.seats[you]?.stats.fired ?? 0) + queue.pendingIn(room.view).length;
  const marksNow = (): Map<number, string> =>
    seatPicture(room.view, opponentOf(you), queue.pendingIn(room.view)).marks;

  function aimed(): Cell[] {
    const cells = queue.isOpen ? readAim(draft.value, nextTurn(), size) : [];
    // A shot that was still on its way can show that the aimed cell is water.
    const isSpent = (cell: Cell): boolean => marksNow().has(cellIndex(cell, size));
    return view.rules.turnRule === "salvo" ? cells : cells.filter((cell) => !isSpent(cell));
  }

  function fire(): void {
    const shots = aimed();
    if (shots.length === 0 || shots.length !== room.view.shotsDue) return;
    queue.unfired.value = null;
    setHurried(false);
    // A salvo's aim is kept, and comes back if the salvo is refused.
    if (view.rules.turnRule !== "salvo") setDraft("");
    queue.add(shots);
  }

  function chooseCell(cell: Cell, means: Means): void {
    if (!queue.isOpen || (means === "mouse" && clicks.current > 1)) return;
    const choice = choose({ view: room.view, marks: marksNow(), aimed: aimed() }, cell, means);
    const turn = nextTurn();
    setRefusal({ turn, refused: "obstacle" in choice ? { cell, ...choice } : null });
    queue.unfired.value = null;
    setHurried(false);
    if ("obstacle" in choice) return;
    setDraft(writeAim(turn, choice.aimed, size));
    if (choice.fire) fire();
  }

  const cells = aimed();
  const pending = queue.pendingIn(view);
  const deadline =
    isMyTurn(view) && cells.length > 0 && pending.length === 0 ? view.deadline : null;
  const hurriedFor = useRef<number | null>(null);
  useEffect(() => {
    if (deadline === null || hurriedFor.current === deadline) return;
    return atLastMoment(room, deadline, () => {
      const { rules, seats, shotsDue } = room.view;
      const [own, chosen] = [seats[you], aimed()];
      if (!own || chosen.length === 0 || room.view.deadline !== deadline) return;
      hurriedFor.current = deadline;
      setHurried(true);
      queue.add(completeAim(rules, own, { aimed: chosen, count: shotsDue }, random));
    });
  }, [deadline]);

  return {
    ready: queue.isOpen,
    pending,
    cells,
    refused: refusal?.turn === nextTurn() ? refusal.refused : null,
    unfired: queue.unfired.value,
    wasHurried,
    notePress(event) {
      clicks.current = event.detail;
    },
    choose: chooseCell,
    fire,
  };
}
