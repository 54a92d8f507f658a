/** The editor of one seat, saved at every change and forgotten once its fleet is placed. */
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { randomFrom } from "../../../../shared/game/random.ts";
import type { Rules } from "../../../../shared/game/rules.ts";
import type { Seat } from "../../../../shared/game/seat.ts";
import { openRecords } from "../../state/storage.ts";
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

/** Whose fleet is edited: a seat's in a room, or with no seat a race's. */
export interface EditedFleet {
  code: string;
  seat: Seat | null;
  rules: Rules;
  isPlaced: () => boolean;
}

export function useEditor({
  code,
  seat,
  rules,
  isPlaced,
}: EditedFleet): Editing & { isArranged: boolean } {
  const { draft, first, wasArranged } = useMemo(() => {
    const draft = openDraft(records, code, seat);
    const tabDraft = openDraft(tabRecords, code, seat);
    const kept = tabDraft.read(rules);
    const ships = kept ?? draft.read(rules) ?? firstFleet(rules, random);
    const wasArranged = kept !== null || draft.isArranged();
    draft.write(ships, wasArranged);
    tabDraft.drop();
    return { draft, first: openEditor(rules, ships), wasArranged };
  }, []);
  const editor = useSignal(first);

  // The clock or another tab may do the placing, so the editor has to ask.
  useEffect(
    () => () => {
      if (isPlaced()) draft.drop();
    },
    [],
  );

  const edit: Edit = (action) => {
    const before = editor.peek();
    const after = action(before);
    if (!after || after === before) return false;
    if (after.ships !== before.ships && !isPlaced()) draft.write(after.ships);
    editor.value = after;
    return true;
  };
  const isArranged = wasArranged || editor.value.ships !== first.ships;
  return { editor: editor.value, edit, isArranged };
}
