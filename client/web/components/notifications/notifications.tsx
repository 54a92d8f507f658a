/** On every page: shows the latest notice as a link to its room, and keeps Web Push up to date. */
import "./notifications.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import type { Notice } from "../../../../shared/protocol/notices.ts";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { t } from "../../i18n/format.ts";
import { account } from "../../state/account.ts";
import { latestNotice } from "../../state/notices.ts";
import { seats } from "../../state/session.ts";
import { Icon } from "../../ui/icon.tsx";
import { renewPush } from "./push.ts";
import { describeNotice } from "./wording.ts";

export function Notifications(): VNode {
  const { path } = useLocation();
  const [shown, setShown] = useState<Notice | null>(null);
  const notice = latestNotice.value;

  useEffect(() => void renewPush(), [path, account.value]);
  useEffect(() => seats.onChange.add(() => void renewPush()), []);
  // After the live region is on the page, or a screen reader would not announce the first one.
  useEffect(() => setShown(notice), [notice]);
  useEffect(() => {
    if (shown && path === roomPath(shown.room)) setShown(null);
  }, [path, shown]);

  return (
    <div class="notice-area" role="status">
      {shown && (
        <div class="notice-toast">
          <a href={roomPath(shown.room)}>
            <Icon name={shown.kind === "time-low" ? "clock" : "swords"} />
            <span>{describeNotice(shown)}</span>
            <Icon name="next" />
          </a>
          <button class="quiet" aria-label={t("common.close")} onClick={() => setShown(null)}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
