/** Says that the game waits for someone who has left, counts down to the claim, and offers it. */
import "./absence-notice.css";
import type { VNode } from "preact";
import { mayUnseat } from "../../../../shared/summary/remedies.ts";
import { Sentence } from "../../components/fleets/sentence.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { describeAbsence, type Absence } from "./absence.ts";
import { useSecondsUntil } from "./clock.tsx";
import { Unseat } from "./unseat.tsx";

export function AbsenceNotice({ room, view, absence }: RoomProps & { absence: Absence }): VNode {
  const { claim } = absence;
  const seconds = useSecondsUntil(room, claim?.at ?? null);
  const claiming = useAction();
  const isDue = seconds === 0;

  return (
    <div class="absence">
      <p>
        <Sentence view={view} text={describeAbsence(view, absence, seconds)} />
      </p>
      {claim && view.you !== null && (
        <button
          class={isDue ? "primary" : undefined}
          aria-disabled={!isDue || claiming.busy}
          onClick={() => isDue && claiming.run(() => room.claim())}
        >
          {t(`claim.button.${claim.effect}`)}
        </button>
      )}
      {mayUnseat(view) && <Unseat room={room} view={view} />}
      <Problem text={claiming.problem} />
    </div>
  );
}
