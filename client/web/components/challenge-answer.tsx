/** Accept and Decline, for a challenge to this player. */
import type { VNode } from "preact";
import { BattleshipError } from "../../sdk/index.ts";
import { requestJson } from "../../sdk/http.ts";
import { t } from "../i18n/format.ts";
import { takeFreeSeat } from "../state/session.ts";
import { Problem } from "./notices.tsx";
import { useAction } from "./use-action.ts";

interface ChallengeAnswerProps {
  room: string;
  onAccepted: () => void;
  onDeclined: () => unknown;
}

export function ChallengeAnswer({ room, onAccepted, onDeclined }: ChallengeAnswerProps): VNode {
  const answering = useAction();

  async function accept(): Promise<void> {
    await takeFreeSeat(room, "");
    onAccepted();
  }

  async function decline(): Promise<void> {
    const declined = await requestJson(`/api/challenges/${room}`, { method: "DELETE" });
    if (!declined.ok) throw new BattleshipError(declined.error);
    await onDeclined();
  }

  return (
    <>
      <button class="primary" aria-disabled={answering.busy} onClick={() => answering.run(accept)}>
        {t("challenge.accept")}
      </button>
      <button aria-disabled={answering.busy} onClick={() => answering.run(decline)}>
        {t("challenge.decline")}
      </button>
      <Problem text={answering.problem} />
    </>
  );
}
