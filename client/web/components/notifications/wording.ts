/** A notice in words, for the page and for the service worker. */
import type { Notice } from "../../../../shared/protocol/notices.ts";
import { formatMessage, isMessageKey, isolate, t } from "../../i18n/format.ts";

/** A later server may send a kind that has no message here. */
export function describeNotice({ kind, name }: Notice): string {
  const key = `notice.${kind}`;
  const values = { isNamed: Boolean(name), name: isolate(name ?? "") };
  return isMessageKey(key) ? (formatMessage(key, values) as string) : t("notice.other");
}

/** A room's notification replaces its earlier one, and is still announced. */
export function showNotice(registration: ServiceWorkerRegistration, notice: Notice): Promise<void> {
  const options = { body: t("app.name"), tag: notice.room, renotify: true };
  return registration.showNotification(describeNotice(notice), options);
}
