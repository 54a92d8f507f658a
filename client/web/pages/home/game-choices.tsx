/** The choices that need a server with accounts: a slow game's turns, and a rated game. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { t } from "../../i18n/format.ts";
import { formatSpan } from "../../i18n/rules.ts";
import { account, hasAccounts } from "../../state/account.ts";
import { openRecords } from "../../state/storage.ts";
import type { RoomForm } from "../../components/room-form.ts";

const SLOW_TURN_SECONDS = [4, 12, 24, 2 * 24, 3 * 24, 7 * 24, 14 * 24].map((hours) => hours * 3600);

type RatedKind = "match" | "invitation";

const records = openRecords(() => localStorage);
const wishes = signal(records.read("rated"));

/** The browser remembers it. A guest's game is never rated. */
export function wantsRated(kind: RatedKind): boolean {
  return account.value !== null && wishes.value[kind] === true;
}

export function RatedChoice({
  kind,
  isPossible = true,
}: {
  kind: RatedKind;
  isPossible?: boolean;
}): VNode | null {
  if (!account.value) return null;

  function choose(isRated: boolean): void {
    wishes.value = { ...wishes.value, [kind]: isRated };
    records.write("rated", { [kind]: isRated });
  }

  return (
    <label>
      <input
        type="checkbox"
        checked={isPossible && wantsRated(kind)}
        disabled={!isPossible}
        onChange={(event) => choose(event.currentTarget.checked)}
      />
      {isPossible ? t("rated.choice") : t("rated.needsPreset")}
    </label>
  );
}

export function PaceChoice({
  form,
  onChange,
}: {
  form: RoomForm;
  onChange: (form: RoomForm) => void;
}): VNode | null {
  if (!hasAccounts.value) return null;
  return (
    <select
      aria-label={t("pace.label")}
      value={form.slowSeconds ?? ""}
      onChange={(event) =>
        onChange({ ...form, slowSeconds: Number(event.currentTarget.value) || null })
      }
    >
      <option value="">{t("pace.live")}</option>
      {SLOW_TURN_SECONDS.map((seconds) => (
        <option key={seconds} value={seconds}>
          {t("pace.turn", { span: formatSpan(seconds) })}
        </option>
      ))}
    </select>
  );
}
