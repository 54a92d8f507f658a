/** The shot counts of a hunt and of the one before it, side by side. */
import type { VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import { counted, isMarked, subjectOf } from "../../i18n/wording.ts";
import { compareHunts, shotsOfHunt } from "./outcome.ts";
import { pathFor } from "./rematch.tsx";
import { useLastRound } from "./use-last-round.ts";

export function Rounds({ view, previous }: { view: View; previous: string }): VNode {
  const earlier = useLastRound(view, previous);
  return (
    <section class="rounds" aria-label="The two rounds">
      {earlier.state === "loading" && <p class="muted">Fetching the last round…</p>}
      {earlier.state === "failed" && (
        <p class="muted">The last round cannot be compared. {earlier.problem}</p>
      )}
      {earlier.state === "ready" && (
        <>
          <p>
            <a href={pathFor(view, previous)} class="label">
              Last round
            </a>
            <Score hunt={earlier.view} />
          </p>
          <p>
            <span class="label">This round</span>
            <Score hunt={view} />
          </p>
          <strong>{compareHunts(earlier.view, view)}</strong>
        </>
      )}
    </section>
  );
}

function Score({ hunt }: { hunt: View }): VNode {
  const shots = shotsOfHunt(hunt);
  return (
    <span>
      {subjectOf(hunt, 1)}: {shots === null ? "unfinished" : counted(shots, "shot")}
      {isMarked(hunt) && ", ships shown"}
    </span>
  );
}
