/** Tells the player when the game cannot go on just now. The SDK reconnects by itself. */
import type { VNode } from "preact";
import { t } from "../i18n/format.ts";
import { status } from "../state/session.ts";
import { Icon } from "../ui/icon.tsx";

export function ConnectionBanner(): VNode | null {
  const state = status.value;
  return state !== "offline" && state !== "waiting" ? null : (
    <p class="connection-banner" role="alert">
      <Icon name="warning" />
      {t(`connection.${state}`)}
    </p>
  );
}
