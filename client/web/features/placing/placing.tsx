/** The screen on which a player arranges a fleet and commits it. */
import "./placing.css";
import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Room, Ship, View } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { decline, load, shuffle, undo } from "./editor.ts";
import { readFleet } from "./files.ts";
import { FleetBoard } from "./fleet-board.tsx";
import { LastStep } from "./help.tsx";
import type * as Keys from "./key-help.tsx";
import { afterPageKey } from "./keys.ts";
import { PlacingClock } from "./placing-clock.tsx";
import { putBack, putDown } from "./ship-actions.ts";
import { ShipCounts } from "./ship-counts.tsx";
import { FileTools, ShipTools, Tool } from "./tools.tsx";
import { random, useEditor, type Edit, type EditedFleet } from "./use-editor.ts";
import { usePageInput } from "./use-page-input.ts";

const loadKeyHelp = (): Promise<typeof Keys> => import("./key-help.tsx");

export function Placing({ room, view }: RoomProps): VNode {
  const { you: seat, rules, deadline } = view;
  return (
    <FleetEditor
      key={`${room.code} ${seat}`}
      fleet={{ code: room.code, seat, rules, isPlaced: () => isPlaced(room.view) }}
      place={(ships) => room.place({ ships })}
      clock={deadline === null ? undefined : { room, deadline }}
    />
  );
}

function isPlaced({ phase, seats, you }: View): boolean {
  return phase !== "placing" || (you !== null && Boolean(seats[you]?.lengths));
}

interface FleetEditorProps {
  fleet: EditedFleet;
  place: (ships: Ship[]) => Promise<unknown>;
  clock?: { room: Room; deadline: number };
}

export function FleetEditor({ fleet, place, clock }: FleetEditorProps): VNode {
  const { editor, edit: editAnyway, isArranged } = useEditor(fleet);
  const sending = useAction();
  const isSending = useRef(false);
  const latestFile = useRef(0);
  const boardArea = useRef<HTMLDivElement>(null);
  const keyHelp = useImport(loadKeyHelp);
  const keysId = useId();

  // What is on the screen must stay the fleet that is on its way to the server.
  const edit: Edit = (action) => !isSending.current && editAnyway(action);

  async function loadFleet(source: Blob | string): Promise<void> {
    const turn = ++latestFile.current;
    const read = await readFleet(source, fleet.rules);
    if (turn !== latestFile.current) return;
    boardArea.current?.scrollIntoView({ block: "nearest" });
    edit((now) =>
      "ships" in read ? load(now, read.ships, read.howRead) : decline(now, read.problem),
    );
  }

  function commit(): void {
    const settled = putDown(editor);
    edit(() => settled);
    if (!settled.held) send(settled.ships);
  }

  function sendAsItStands(): void {
    edit((now) => (now.held ? putBack(now) : null));
    send(editor.ships);
  }

  function send(ships: Ship[]): void {
    sending.run(() => {
      isSending.current = true;
      return place(ships).finally(() => (isSending.current = false));
    });
  }

  const isFileOver = usePageInput({
    onFleet: (source) => void loadFleet(source),
    onKey: (event) => edit((now) => afterPageKey(now, event)),
  });

  return (
    <div class="placing">
      <h1>{t("placing.title")}</h1>
      <div class="placing-layout">
        <div class="placing-board" ref={boardArea}>
          <FleetBoard editor={editor} edit={edit} disabled={sending.busy} describedBy={keysId} />
          {isFileOver && (
            <p class="placing-drop">
              <Icon name="upload" /> {t("placing.drop")}
            </p>
          )}
        </div>
        <LastStep editor={editor} />
        <div class="placing-bar">
          {clock && <PlacingClock {...clock} isArranged={isArranged} onTimeUp={sendAsItStands} />}
          <div class="placing-main">
            <button class="primary" aria-disabled={sending.busy} onClick={commit}>
              <Icon name="check" />
              {sending.busy ? t("placing.sending") : t("placing.ready")}
            </button>
            <Tool
              icon="shuffle"
              name={t("placing.shuffle")}
              onClick={() => edit((now) => shuffle(now, random))}
            />
            <Tool
              icon="undo"
              name={t("placing.undo")}
              idle={editor.past.length === 0 && !editor.held}
              onClick={() => edit((now) => (now.held ? putBack(now) : undo(now)))}
            />
          </div>
          <Problem text={sending.problem} />
        </div>
        <div class="placing-panel">
          <ShipTools
            editor={editor}
            edit={edit}
            onLift={() => boardArea.current?.querySelector<HTMLElement>(CURSOR_CELL)?.focus()}
          />
          <ShipCounts editor={editor} edit={edit} />
          <FileTools editor={editor} onFile={(file) => void loadFleet(file)} />
          {keyHelp.state === "ready" && (
            <keyHelp.value.KeyHelp id={keysId} canRemove={fleet.rules.fleet === "any"} />
          )}
        </div>
      </div>
    </div>
  );
}

const CURSOR_CELL = '[role="gridcell"][tabindex="0"]';
