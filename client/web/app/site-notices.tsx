/** What the server's moderators have to say: a ban, and an announcement to everyone. */
import "./site-notices.css";
import type { VNode } from "preact";
import { describeRefusal } from "../components/refusals.ts";
import { t } from "../i18n/format.ts";
import { announcement, ban } from "../state/notices.ts";
import { Icon } from "../ui/icon.tsx";

export function SiteNotices(): VNode {
  const { text, dismissed } = announcement.value;
  return (
    <>
      {ban.value && (
        <p class="site-notice" data-ban role="alert">
          {describeRefusal(ban.value)}
        </p>
      )}
      {text && text !== dismissed && (
        <div class="site-notice" role="status">
          <p dir="auto">{text}</p>
          <button
            class="quiet"
            aria-label={t("common.close")}
            onClick={() => (announcement.value = { text, dismissed: text })}
          >
            <Icon name="close" />
          </button>
        </div>
      )}
    </>
  );
}
