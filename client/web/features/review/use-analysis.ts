/** Runs the review's worker, and holds every shot's figures but only one heat map. */
import { useEffect, useRef, useState } from "preact/hooks";
import { knowledgeOf } from "../../../../shared/bots/knowledge.ts";
import type { ShotReview, TurnReview } from "../../../../shared/bots/review.ts";
import { bySeat, type Seat } from "../../../../shared/game/seat.ts";
import type { View } from "../../../sdk/index.ts";
import type { Answer, Question, ShotPlace } from "./worker-protocol.ts";

export interface Analysis {
  /** By shooter, as far as the worker has come. */
  shots: [ShotReview[], ShotReview[]];
  /** The latest heat map, which stays until the one for the wanted shot arrives. */
  heat: { seat: Seat; turn: TurnReview } | null;
  hasFailed: boolean;
}

const NOTHING_YET: Analysis = { shots: [[], []], heat: null, hasFailed: false };

/** `view` is of an ended game. Each new `attempt` starts afresh. */
export function useAnalysis(view: View, wanted: ShotPlace, attempt: number): Analysis {
  const [analysis, setAnalysis] = useState(NOTHING_YET);
  const link = useRef<{ worker: Worker; isAsking: boolean } | null>(null);

  useEffect(() => {
    const fail = (): void => setAnalysis({ ...NOTHING_YET, hasFailed: true });
    const worker = startWorker();
    link.current = worker && { worker, isAsking: false };
    if (!worker) {
      fail();
      return;
    }
    setAnalysis(NOTHING_YET);
    worker.onerror = worker.onmessageerror = () => {
      worker.terminate();
      fail();
    };
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (data.type === "turn" && link.current) link.current.isAsking = false;
      setAnalysis((known) => withAnswer(known, data));
    };
    const inSalvos = view.rules.turnRule === "salvo";
    const attacks = bySeat((seat) => ({ ...knowledgeOf(view, seat), inSalvos }));
    worker.postMessage({ type: "game", attacks } satisfies Question);
    return () => worker.terminate();
  }, [view.room, attempt]);

  // One question at a time, so that dragging the slider builds no queue of heat maps.
  useEffect(() => {
    if (!link.current || link.current.isAsking || shotInHeatMap(analysis, wanted)) return;
    link.current.isAsking = true;
    link.current.worker.postMessage({ type: "turn", ...wanted } satisfies Question);
  });

  return analysis;
}

/** In a long game, a shot's heat map can come well before the figures have reached that shot. */
export function shotInHeatMap(
  { heat }: Analysis,
  { seat, nth }: ShotPlace,
): ShotReview | undefined {
  return heat?.seat === seat ? heat.turn.shots[nth - heat.turn.first] : undefined;
}

function withAnswer(known: Analysis, answer: Answer): Analysis {
  if (answer.type === "turn") return { ...known, heat: answer };
  return { ...known, shots: bySeat((seat) => known.shots[seat].concat(answer.shots[seat])) };
}

function startWorker(): Worker | null {
  try {
    return new Worker(new URL("./review-worker.ts", import.meta.url), { type: "module" });
  } catch {
    // Some browsers can be set to forbid workers.
    return null;
  }
}
