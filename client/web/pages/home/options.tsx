/** A new room's options, folded away and not loaded until they are wanted. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import type * as Fields from "./option-fields.tsx";

const loadFields = (): Promise<typeof Fields> => import("./option-fields.tsx");

export function Options(props: Fields.OptionsProps): VNode {
  const [wasOpened, setOpened] = useState(false);
  const fields = useImport(wasOpened ? loadFields : null);
  const kind = props.hasComputer ? "computer" : props.form.preset === "hunt" ? "hunt" : "duel";
  return (
    <details class="options" onToggle={() => setOpened(true)}>
      <summary>{t("options.title", { kind })}</summary>
      {fields.state === "ready" ? (
        <fields.value.OptionFields {...props} />
      ) : (
        <p class="muted" role="status">
          {fields.state === "failed" ? t("app.loadFailedText") : t("common.loading")}
        </p>
      )}
    </details>
  );
}
