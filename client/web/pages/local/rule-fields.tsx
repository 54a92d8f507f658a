/** The rules that two players may change, folded away until they are wanted. */
import type { VNode } from "preact";
import type { Refusal } from "../../../../shared/core/result.ts";
import {
  FormCheckbox,
  TurnRuleChoice,
  TypedRules,
  type FormProps,
} from "../../components/rule-fields.tsx";
import { t } from "../../i18n/format.ts";

export function RuleFields({
  refusal,
  ...editing
}: FormProps & { refusal: Refusal | null }): VNode {
  return (
    <details>
      <summary>{t("options.title", { kind: "other" })}</summary>
      <div class="stack">
        <TypedRules {...editing} refusal={refusal} />
        <TurnRuleChoice {...editing} />
        <FormCheckbox {...editing} field="touching" label={t("options.touching")} />
      </div>
    </details>
  );
}
