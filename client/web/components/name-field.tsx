/** The player's name, remembered as it is typed unless the caller takes it. An account has its own. */
import type { VNode } from "preact";
import { LIMITS } from "../../../shared/core/limits.ts";
import { t } from "../i18n/format.ts";
import { account } from "../state/account.ts";
import { profile } from "../state/session.ts";

interface NameFieldProps {
  initial?: string;
  onChange?: (name: string) => void;
}

export function NameField({
  initial = profile.name(),
  onChange = (name) => profile.setName(name),
}: NameFieldProps): VNode | null {
  if (account.value) return null;
  return (
    <label>
      <span class="label">{t("common.yourName")}</span>
      <input
        defaultValue={initial}
        placeholder={t("common.optional")}
        maxLength={LIMITS.nameCharacters}
        autocomplete="nickname"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
