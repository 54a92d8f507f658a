/** Listens for notices on every page. Their code is loaded by the first one, or by a wish for push. */
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Notice } from "../../../shared/protocol/notices.ts";
import type { Notifications } from "../components/notifications/notifications.tsx";
import { useImport } from "../components/use-import.ts";
import { latestNotice, wantsPush } from "../state/notices.ts";
import { messages } from "../state/session.ts";

const loadNotifications = (): Promise<typeof Notifications> =>
  import("../components/notifications/notifications.tsx").then((module) => module.Notifications);

export function NoticeArea(): VNode | null {
  useLayoutEffect(
    () =>
      messages.add((name, body) => {
        if (name === "notice") latestNotice.value = body as Notice;
      }),
    [],
  );
  const area = useImport(latestNotice.value || wantsPush.value ? loadNotifications : null);
  return area.state === "ready" ? <area.value /> : null;
}
