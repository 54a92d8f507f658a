/** Records every view of a room, in every phase, for the fairness check at the end. */
import { useLayoutEffect } from "preact/hooks";
import type { Room, View } from "../../../sdk/index.ts";
import { loadObservations, saveObservations } from "./observation-store.ts";
import { observe, type Observations } from "./observations.ts";
import { awaitRematch } from "./rematch-redirect.ts";

/** Storing a long game at every shot of a salvo would hold up the page. */
const SAVE_DELAY_MS = 250;

const notes = new Map<string, { observations: Observations; view: View }>();
const openStorage = (): Storage => localStorage;

/** What has been observed of a room, up to its present view. */
export function observationsOf({ code, view }: Room): Observations {
  const noted = notes.get(code);
  if (noted?.view === view) return noted.observations;
  const observations = observe(noted?.observations ?? loadObservations(openStorage, code), view);
  notes.set(code, { observations, view });
  return observations;
}

export function useObservations(room: Room | null): void {
  // A later effect could miss a view, and rendering skips those that come close together.
  useLayoutEffect(() => {
    if (!room) return;
    let timer: number | undefined;
    const save = (): void => {
      if (timer === undefined) return;
      clearTimeout(timer);
      timer = undefined;
      saveObservations(openStorage, room.code, observationsOf(room));
    };
    const note = (): void => {
      const { fleets, contradiction, lostCommitment } = observationsOf(room);
      const isWorthKeeping = fleets.some(Boolean) || contradiction !== null || lostCommitment;
      if (isWorthKeeping) timer ??= window.setTimeout(save, SAVE_DELAY_MS);
    };

    if (room.view.next === null) awaitRematch(room.code);
    note();
    const stop = room.onView(note);
    addEventListener("pagehide", save);
    return () => {
      stop();
      removeEventListener("pagehide", save);
      save();
    };
  }, [room]);
}
