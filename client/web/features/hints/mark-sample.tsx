/** One cell of a board with one mark on it, as decoration beside the words that explain it. */
import "./mark-sample.css";
import type { VNode } from "preact";
import { Drawing } from "../../board/drawing.tsx";
import type { DrawnShip, Mark } from "../../board/picture.ts";

export function MarkSample({ mark }: { mark: Mark }): VNode {
  const ship = { row: 0, col: 0, direction: "E", length: 1 } as const;
  const ships: DrawnShip[] =
    mark === "ship" || mark === "sunk"
      ? [{ ...ship, look: mark === "sunk" ? mark : "afloat" }]
      : [];
  return (
    <span class="mark-sample">
      <Drawing picture={{ size: 1, ships, marks: new Map([[0, mark]]) }} isOverview={false} />
    </span>
  );
}
