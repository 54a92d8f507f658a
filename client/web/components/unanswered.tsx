/** Stands in for a part of a page whose data is on its way, or was refused. */
import type { VNode } from "preact";
import type { Refused } from "../../../shared/core/result.ts";
import { t } from "../i18n/format.ts";
import { Empty } from "../ui/empty.tsx";
import { Problem } from "./notices.tsx";
import { describeRefusal } from "./refusals.ts";

interface UnansweredProps {
  answer: Refused | null;
  onRetry: () => void;
}

export function Unanswered({ answer, onRetry }: UnansweredProps): VNode {
  if (!answer) return <Empty icon="clock">{t("common.loading")}</Empty>;
  return (
    <Empty icon="warning">
      <div class="stack">
        <Problem text={describeRefusal(answer.error)} />
        <button onClick={onRetry}>{t("common.tryAgain")}</button>
      </div>
    </Empty>
  );
}
