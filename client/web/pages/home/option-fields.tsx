/** The fields of a new room's options, which are checked as they are typed. */
import type { VNode } from "preact";
import type { Result } from "../../../../shared/core/result.ts";
import {
  isSlow,
  MISSED_TURNS_TO_LOSE,
  PUBLIC_TURN_SECONDS,
} from "../../../../shared/game/rules.ts";
import { FormCheckbox, TurnRuleChoice, TypedRules } from "../../components/rule-fields.tsx";
import { joinSentences, t } from "../../i18n/format.ts";
import { describeClock } from "../../i18n/rules.ts";
import { hasAccounts, hasLobby } from "../../state/account.ts";
import { PaceChoice } from "./game-choices.tsx";
import type { RoomForm, RoomOptions } from "../../components/room-form.ts";

export interface OptionsProps {
  form: RoomForm;
  parsed: Result<RoomOptions>;
  onChange: (form: RoomForm) => void;
  hasComputer: boolean;
}

export function OptionFields({ form, parsed, onChange, hasComputer }: OptionsProps): VNode {
  const editing = { form, onChange };
  const isHunt = form.preset === "hunt";
  const turnSeconds = parsed.ok ? parsed.value.rules.turnSeconds : null;
  const needsClock = form.listed || (parsed.ok && parsed.value.rated);
  return (
    <div class="options-fields">
      <TypedRules
        {...editing}
        refusal={parsed.ok ? null : parsed.error}
        usualClock={needsClock ? `${PUBLIC_TURN_SECONDS}` : undefined}
      />
      {isHunt && !hasComputer && hasAccounts.value && (
        <div class="wide duel-choices">
          <PaceChoice form={form} onChange={onChange} />
        </div>
      )}
      <TurnRuleChoice {...editing} />
      <div class="wide">
        <FormCheckbox {...editing} field="touching" label={t("options.touching")} />
        <FormCheckbox {...editing} field="watchable" label={t("options.watchable")} />
        {hasLobby.value && (
          <FormCheckbox {...editing} field="listed" label={t("options.listed", { hasComputer })} />
        )}
      </div>
      <p class="muted wide" role="status">
        {!parsed.ok
          ? ""
          : turnSeconds === null
            ? t("options.listedClock", { seconds: PUBLIC_TURN_SECONDS })
            : joinSentences(
                describeClock(turnSeconds),
                !isSlow({ turnSeconds }) && t("clock.runsOut", { turns: MISSED_TURNS_TO_LOSE }),
              )}
      </p>
    </div>
  );
}
