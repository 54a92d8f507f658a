/** The buttons of the placing screen. */
import type { ComponentProps, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Cell } from "../../../../shared/game/cell.ts";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import { decline, removeShip, type Editor } from "./editor.ts";
import { saveFleet } from "./files.ts";
import * as shipActions from "./ship-actions.ts";
import type { Editing } from "./use-editor.ts";

interface ToolProps {
  icon: ComponentProps<typeof Icon>["name"];
  name: string;
  /** Shows the icon alone. */
  compact?: boolean;
  /** It stays focusable, so that using it up does not lose the focus, and a press can say why. */
  idle?: boolean;
  onClick: () => void;
}

export function Tool({ icon, name, compact, idle, onClick }: ToolProps): VNode {
  return (
    <button
      class="placing-tool"
      aria-label={compact ? name : undefined}
      title={compact ? name : undefined}
      aria-disabled={idle}
      onClick={onClick}
    >
      <Icon name={icon} />
      {!compact && name}
    </button>
  );
}

/** All that a drag or a key does to one ship, for those who can use neither. */
export function ShipTools({ editor, edit, onLift }: Editing & { onLift: () => void }): VNode {
  const idle = editor.selected === null;
  const withShip = (act: (editor: Editor, cell: Cell) => Editor): boolean =>
    edit((now) => {
      const cell = shipActions.selectedCell(now);
      return cell ? act(now, cell) : decline(now, t("placing.chooseFirst"));
    });

  function move(): void {
    withShip(shipActions.lift);
    if (!idle) onLift();
  }

  return (
    <div class="placing-tools" role="group" aria-label={t("placing.selected")}>
      <Tool
        icon="rotate"
        name={t("placing.turn")}
        idle={idle}
        onClick={() => withShip(shipActions.turn)}
      />
      {editor.held?.by === "carry" ? (
        <Tool icon="close" name={t("placing.putBack")} onClick={() => edit(shipActions.putBack)} />
      ) : (
        <Tool icon="target" name={t("placing.move")} idle={idle} onClick={move} />
      )}
      {editor.rules.fleet === "any" && (
        <Tool
          icon="minus"
          name={t("placing.remove")}
          idle={idle}
          onClick={() => withShip((now) => removeShip(now, now.selected ?? -1))}
        />
      )}
    </div>
  );
}

export function FileTools({
  editor,
  onFile,
}: {
  editor: Editor;
  onFile: (file: File) => void;
}): VNode {
  const picker = useRef<HTMLInputElement>(null);

  function take(input: HTMLInputElement): void {
    const file = input.files?.[0];
    // Otherwise choosing the same file again, after correcting it, would go unnoticed.
    input.value = "";
    if (file) onFile(file);
  }

  return (
    <div class="placing-tools" role="group" aria-label={t("placing.file")}>
      <Tool icon="upload" name={t("placing.load")} onClick={() => picker.current?.click()} />
      <Tool icon="download" name={t("placing.save")} onClick={() => saveFleet(editor.ships)} />
      <input ref={picker} type="file" hidden onChange={(event) => take(event.currentTarget)} />
    </div>
  );
}
