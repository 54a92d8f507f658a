/**
 * The page that a private link opens. It asks first, because an opponent could pass off such a link as
 * an invitation, and then look at the ships that are placed under its secret.
 */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { BattleshipError, newSecret } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { spellCode } from "../../i18n/names.ts";
import { rich } from "../../i18n/rich.ts";
import { isStrangerIn, previewAs } from "../../state/preview.ts";
import type { SeatKey } from "../../state/seats.ts";
import { joinAs } from "../../state/session.ts";
import { offerSeat } from "../../state/tab.ts";
import { Icon } from "../../ui/icon.tsx";
import { EntryCard } from "./entry-card.tsx";

const SECRET_LENGTH = newSecret().length;

export function PrivateLinkPrompt({
  seat,
  onEnter,
}: {
  seat: SeatKey;
  onEnter: () => void;
}): VNode {
  const [isBroken, setBroken] = useState(seat.secret.length !== SECRET_LENGTH);
  const moving = useAction();
  const caption = t("entry.room", { code: spellCode(seat.room) });

  function leave(): void {
    offerSeat(null);
    onEnter();
  }

  async function accept(): Promise<void> {
    // To `join`, a mistyped secret is a new player, who would get the opponent's seat.
    const seen = await previewAs(seat);
    if (isStrangerIn(seen)) {
      setBroken(true);
      return;
    }
    if (!seen.ok) throw new BattleshipError(seen.error);
    await joinAs(seat);
    leave();
  }

  if (isBroken) {
    return (
      <EntryCard key="broken" icon="warning" caption={caption} title={t("privateLink.broken")}>
        <p class="muted">{t("privateLink.brokenText")}</p>
        <button onClick={leave}>{t("privateLink.without")}</button>
      </EntryCard>
    );
  }
  return (
    <EntryCard icon="link" caption={caption} title={t("privateLink.title")}>
      <p class="muted">{t("privateLink.text")}</p>
      <p class="caution">
        <Icon name="warning" />
        <span>{rich("privateLink.warning")}</span>
      </p>
      <Problem text={moving.problem} />
      <button class="primary" aria-busy={moving.busy} onClick={() => moving.run(accept)}>
        {t("privateLink.accept")}
      </button>
      <button disabled={moving.busy} onClick={leave}>
        {t("privateLink.decline")}
      </button>
    </EntryCard>
  );
}
