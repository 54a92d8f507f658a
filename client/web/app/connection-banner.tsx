/** Tells the player when the game cannot go on just now. The SDK reconnects by itself. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/format.ts";
import { waitingLookups } from "../state/lookups.ts";
import { client, status } from "../state/session.ts";
import { Icon } from "../ui/icon.tsx";

/** Trouble that passes sooner than this is not shown. */
const SHOW_AFTER_MS = { offline: 1500, waiting: 500 };

export function ConnectionBanner(): VNode | null {
  const isWaiting = status.value === "waiting" || waitingLookups.value > 0;
  const trouble = status.value === "offline" ? "offline" : isWaiting ? "waiting" : null;
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    if (trouble === null) {
      setLasted(false);
      return;
    }
    const delayMs = client.isLinkSilent ? 0 : SHOW_AFTER_MS[trouble];
    const timer = setTimeout(() => setLasted(true), delayMs);
    return () => clearTimeout(timer);
  }, [trouble]);

  const needsServer = !useLocation().path.startsWith("/local");
  return trouble === null || !hasLasted || !needsServer ? null : (
    <p class="connection-banner" role="alert">
      <Icon name="warning" />
      {t(`connection.${trouble}`)}
    </p>
  );
}
