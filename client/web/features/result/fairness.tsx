/** The fairness verdict, with what it proves and what it does not. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { checkFairness } from "./fairness-verdict.ts";
import { findingOf } from "./fairness-wording.ts";
import { observationsOf } from "./use-observations.ts";

const ICONS = { proved: "shield", partial: "eye", failed: "warning" } as const;

export function Fairness({ room, view }: RoomProps): VNode | null {
  const verdict = useMemo(() => checkFairness(observationsOf(room), room.view), [room, room.view]);
  const finding = findingOf(verdict, view);
  if (!finding) return null;
  const { tone, title, text } = finding;
  const heading = (
    <>
      <Icon name={ICONS[tone]} />
      <strong>{title}</strong>
    </>
  );
  return tone === "failed" ? (
    <div class="fairness" data-tone={tone} role="alert">
      <p>{heading}</p>
      <p>{text}</p>
    </div>
  ) : (
    <details class="fairness" data-tone={tone}>
      <summary>{heading}</summary>
      <p>{text}</p>
      <p class="muted">{t("fairness.limits")}</p>
    </details>
  );
}
