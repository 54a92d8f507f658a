/** The emblem of a result: a compass rose, with laurels for a winner. */
import type { VNode } from "preact";
import { Icon } from "../../ui/icon.tsx";
import type { ResultText } from "./outcome.ts";

const QUARTERS = [0, 90, 180, 270];
const LEAVES = [18, 38, 58, 78, 98, 118, 138];

export function ResultEmblem({ mood }: { mood: ResultText["mood"] }): VNode {
  const hasLaurels = mood === "won" || mood === "decided";
  return (
    <div class="emblem" aria-hidden="true">
      <svg viewBox="-50 -50 100 100">
        {hasLaurels ? <Laurels /> : <circle class="emblem-ticks" r="43" pathLength="72" />}
        <circle class="emblem-ring" r={hasLaurels ? 31 : 37} />
        {hasLaurels && <Rose />}
      </svg>
      {!hasLaurels && (
        <Icon name={mood === "lost" ? "flag" : mood === "scored" ? "target" : "anchor"} />
      )}
    </div>
  );
}

function Laurels(): VNode {
  const leaf = "M0 41Q-3 49-13 48Q-9 41 0 41Q-5 33-14 35Q-9 42 0 41";
  return (
    <>
      {[1, -1].flatMap((side) =>
        LEAVES.map((angle) => (
          <path key={side * angle} d={leaf} transform={`scale(${side} 1) rotate(${angle - 12})`} />
        )),
      )}
    </>
  );
}

function Rose(): VNode {
  return (
    <g class="emblem-rose">
      {QUARTERS.map((angle) => (
        <g key={angle} transform={`rotate(${angle})`}>
          <path d="M13-13 7-2 2-7Z" />
          <path d="M0-27 5-5 0 0Z" />
          <path class="emblem-ring" d="M0-27-5-5 0 0Z" />
        </g>
      ))}
    </g>
  );
}
