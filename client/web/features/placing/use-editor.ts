/** The editor of one seat, saved at every change and forgotten once its fleet is placed. */
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { randomFrom } from "../../../../shared/game/random.ts";
import type { View } from "../../../sdk/index.ts";
import { openRecords } from "../../state/storage.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { openDraft } from "./draft.ts";
import { firstFleet, openEditor, type Editor } from "./editor.ts";

const records = openRecords(() => localStorage);
/** Where release 1 kept its drafts. */
const tabRecords = openRecords(() => sessionStorage);

export const random = randomFrom((words) => crypto.getRandomValues(words));

/** Applies an action at once, and says whether it meant anything. */
export type Edit = (action: (editor: Editor) => Editor | null) => boolean;

export interface Editing {
  editor: Editor;
  edit: Edit;
}

export function useEditor({ room, view }: RoomProps): Editing & { isArranged: boolean } {
  const { draft, first, wasArranged } = useMemo(() => {
    const draft = openDraft(records, room.code, view.you);
    const tabDraft = openDraft(tabRecords, room.code, view.you);
    const kept = tabDraft.read(view.rules);
    const ships = kept ?? draft.read(view.rules) ?? firstFleet(view.rules, random);
    const wasArranged = kept !== null || draft.isArranged();
    draft.write(ships, wasArranged);
    tabDraft.drop();
    return { draft, first: openEditor(view.rules, ships), wasArranged };
  }, []);
  const editor = useSignal(first);

  // The clock or another tab may do the placing, so it is the view that tells.
  useEffect(
    () => () => {
      if (isPlaced(room.view)) draft.drop();
    },
    [],
  );

  const edit: Edit = (action) => {
    const before = editor.peek();
    const after = action(before);
    if (!after || after === before) return false;
    if (after.ships !== before.ships && !isPlaced(room.view)) draft.write(after.ships);
    editor.value = after;
    return true;
  };
  const isArranged = wasArranged || editor.value.ships !== first.ships;
  return { editor: editor.value, edit, isArranged };
}

function isPlaced({ phase, seats, you }: View): boolean {
  return phase !== "placing" || (you !== null && Boolean(seats[you]?.lengths));
}
