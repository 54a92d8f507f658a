/** The board of the placing screen: passes each pointer and key event to the editor. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Board, type Drag } from "../../board/board.tsx";
import { t } from "../../i18n/format.ts";
import type { Editor } from "./editor.ts";
import { afterBoardKey } from "./keys.ts";
import { editorPicture } from "./picture.ts";
import * as shipActions from "./ship-actions.ts";
import type { Editing } from "./use-editor.ts";

interface FleetBoardProps extends Editing {
  disabled: boolean;
  describedBy: string;
}

export function FleetBoard({ editor, edit, disabled, describedBy }: FleetBoardProps): VNode {
  const { ships, held, selected } = editor;
  const picture = useMemo(() => editorPicture(editor), [ships, held, selected]);
  const drag: Drag = {
    start: (cell) => edit((now) => shipActions.press(now, cell)),
    move: (cell) => edit((now) => shipActions.dragTo(now, cell)),
    end: () => edit(shipActions.release),
    cancel: () => edit((now) => (now.held?.by === "carry" ? null : shipActions.putBack(now))),
  };

  return (
    <Board
      label={t("placing.board")}
      describedBy={describedBy}
      picture={picture}
      disabled={disabled}
      drag={drag}
      cursor={editor.cursor}
      onCursor={(cursor) => edit((now) => (now.held?.by === "carry" ? null : { ...now, cursor }))}
      onKey={(event, cell) => edit((now) => afterBoardKey(now, event, cell))}
      onActivate={(cell, how) =>
        edit((now) => (how === "keyboard" ? shipActions.activate : shipActions.tapWater)(now, cell))
      }
    >
      <Guides editor={editor} />
    </Board>
  );
}

/** Outlines the cells that a held ship has left, and crosses the cell that is in its way. */
function Guides({ editor: { ships, held, note } }: { editor: Editor }): VNode {
  const origin = held && held.by !== "press" ? ships[held.index] : undefined;
  const conflict = note && "obstacle" in note && note.step !== "returned" && note.obstacle?.cell;
  return (
    <>
      {origin && (
        <rect
          class="placing-origin"
          x={origin.col + 0.12}
          y={origin.row + 0.12}
          width={(origin.direction === "E" ? origin.length : 1) - 0.24}
          height={(origin.direction === "E" ? 1 : origin.length) - 0.24}
          rx={0.38}
        />
      )}
      {conflict && (
        <g
          class="placing-conflict"
          transform={`translate(${conflict.col + 0.5} ${conflict.row + 0.5})`}
        >
          <circle r={0.27} />
          <path d="M-.19 .19 .19-.19" />
        </g>
      )}
    </>
  );
}
