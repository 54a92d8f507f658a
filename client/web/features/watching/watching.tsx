/** What a spectator has around the boards: who is ahead, and the way back through the game. */
import "./watching.css";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { View } from "../../../../shared/protocol/view.ts";
import { describeMove } from "../../components/describe-shot.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { Controls } from "../../components/replay/controls.tsx";
import { movesOf, viewAt } from "../../components/replay/timeline.ts";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import { Standing } from "./standing.tsx";
import { useScore } from "./use-score.ts";

interface WatchingProps {
  view: View;
  /** The boards as they are now. */
  children: ComponentChildren;
  onRewind?: (isRewound: boolean) => void;
}

export function Watching({ view, children, onRewind }: WatchingProps): VNode {
  const score = useScore(view);
  /** Null follows the game as it goes on. */
  const [position, setPosition] = useState<number | null>(null);
  const isRewound = position !== null;
  const fired = view.seats.reduce((sum, seat) => sum + (seat?.shots.length ?? 0), 0);
  const moves = useMemo(() => (isRewound ? movesOf(view) : []), [isRewound, view.seats]);
  // A failover can take shots back.
  const at = Math.min(position ?? fired, fired);
  const shown = useMemo(() => {
    const next = moves[at];
    return next ? { ...viewAt(view, moves, at), phase: "firing" as const, turn: next.seat } : view;
  }, [view, moves, at]);
  useEffect(() => onRewind?.(isRewound), [isRewound]);

  return (
    <>
      <div class="watching" data-rewound={isRewound}>
        {view.rules.mode === "duel" && (
          <Standing view={shown} score={view.phase === "ended" ? null : score} />
        )}
        <button
          class={isRewound ? "primary" : undefined}
          disabled={fired === 0 && !isRewound}
          onClick={() => setPosition(isRewound ? null : fired - 1)}
        >
          <Icon name={isRewound ? "last" : "first"} />
          {isRewound ? t("watch.present", { behind: fired - at }) : t("watch.rewind")}
        </button>
      </div>
      {isRewound ? (
        <>
          <Controls
            position={at}
            last={fired}
            description={describeMove(view, moves[at - 1])}
            onSeek={setPosition}
          />
          <Fleets view={shown} />
        </>
      ) : (
        children
      )}
    </>
  );
}
