/** An ended game, shot by shot. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { describeMove } from "../../components/describe-shot.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { Controls } from "../../components/replay/controls.tsx";
import { movesOf, viewAt, type ReplayProps } from "../../components/replay/timeline.ts";

export function Replay({ view, position: chosen, onSeek }: ReplayProps): VNode {
  const moves = useMemo(() => movesOf(view), [view.seats[0]?.shots, view.seats[1]?.shots]);
  const position = Math.min(chosen, moves.length);
  const shown = useMemo(() => viewAt(view, moves, position), [view, moves, position]);
  return (
    <>
      <Controls
        position={position}
        last={moves.length}
        description={describeMove(view, moves[position - 1])}
        onSeek={onSeek}
      />
      <Fleets view={shown} />
    </>
  );
}
