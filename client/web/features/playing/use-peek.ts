/** Cheat mode: the computer's fleet, for a hunter who has asked to see it. */
import { useEffect, useState } from "preact/hooks";
import type { Ship } from "../../../sdk/index.ts";
import { useAction, type Action } from "../../components/use-action.ts";
import { openRecords } from "../../state/storage.ts";
import type { RoomProps } from "../../state/use-room.ts";

export interface Peek extends Pick<Action, "busy" | "problem"> {
  /** Null while they are hidden. */
  ships: Ship[] | null;
  show(): void;
  hide(): void;
}

/** Holds the room whose ships this tab is showing, so that a reload shows them again. */
const records = openRecords(() => sessionStorage);

export function usePeek({ room, view }: RoomProps): Peek {
  const [ships, setShips] = useState<Ship[] | null>(null);
  const asking = useAction();

  function show(): void {
    asking.run(async () => {
      setShips(await room.peek());
      records.write("peek", { room: room.code });
    });
  }

  function hide(): void {
    setShips(null);
    records.remove("peek");
  }

  useEffect(() => {
    // Only the player's own press may mark a game.
    const isMarked = view.you !== null && view.seats[view.you]?.peeked;
    if (isMarked && records.read("peek").room === room.code) show();
  }, [room]);

  return { ships, show, hide, busy: asking.busy, problem: asking.problem };
}
