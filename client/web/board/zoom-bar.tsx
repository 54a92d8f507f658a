/** The buttons under a board that zooms, and its gestures. A small board loads neither. */
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Cell } from "../../../shared/game/cell.ts";
import { t } from "../i18n/format.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { ZOOM_STEP, type Viewport } from "./viewport.ts";
import { followZoomGestures } from "./zoom-gestures.ts";

interface ZoomBarProps {
  label: string;
  viewport: Viewport;
  latest: Cell | undefined;
  /** Called when the view has gone to the latest shot. */
  onGoTo: (cell: Cell) => void;
}

const CLOSE_UP_CELL_PX = 24;

export function ZoomBar({ label, viewport, latest, onGoTo }: ZoomBarProps): VNode {
  useLayoutEffect(() => followZoomGestures(viewport), [viewport]);

  function goTo(cell: Cell): void {
    viewport.zoomBy(Math.max(CLOSE_UP_CELL_PX / viewport.cellPx.peek(), 1));
    viewport.centreOn(cell);
    onGoTo(cell);
  }
  return (
    <div class="board-zoom" role="group" aria-label={t("board.zoom", { label })}>
      {button(t("board.zoomOut"), "minus", () => viewport.zoomBy(1 / ZOOM_STEP))}
      {button(t("board.zoomIn"), "plus", () => viewport.zoomBy(ZOOM_STEP))}
      {button(t("board.showAll"), "fit", () => viewport.zoomBy(0))}
      {button(t("board.goToLatest"), "target", latest && (() => goTo(latest)))}
    </div>
  );
}

function button(name: string, icon: IconName, onClick: (() => void) | undefined): VNode {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={name}
      title={name}
      disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
