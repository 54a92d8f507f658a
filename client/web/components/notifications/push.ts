/** This browser's Web Push subscription, and whose games the server sends to it. */
import { accept, type Result } from "../../../../shared/core/result.ts";
import { requestJson } from "../../../sdk/http.ts";
import { account } from "../../state/account.ts";
import { setWantsPush, wantsPush } from "../../state/notices.ts";
import { seats } from "../../state/session.ts";
import { registerWorker } from "../service-worker/register.ts";

const ROUTE = "/api/push/subscription";

/** Whom this page last subscribed for. */
let subscribedFor: string | null = null;
let lastChange: Promise<unknown> = Promise.resolve();

/** Plain HTTP has none of these, and Safari on a phone has them only in an installed app. */
export function canPush(): boolean {
  return "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
}

/** Needs the permission. It throws if the browser cannot reach its push service. */
export function turnPushOn(): Promise<Result<object>> {
  return inTurn(async () => {
    const subscribed = await subscribe();
    if (subscribed.ok) setWantsPush(true);
    return subscribed;
  });
}

/** It never fails. */
export async function turnPushOff(): Promise<void> {
  if (!wantsPush.value || !canPush()) return;
  setWantsPush(false);
  await inTurn(async () => {
    subscribedFor = null;
    const registration = await navigator.serviceWorker.getRegistration();
    const subscription = await registration?.pushManager.getSubscription();
    const body = { endpoint: subscription?.endpoint };
    // Each is enough to stop the messages, should the others fail.
    await Promise.allSettled([
      subscription && requestJson(ROUTE, { method: "DELETE", body }),
      subscription?.unsubscribe(),
      closeNotifications(),
    ]);
  }).catch(() => null);
}

/** Subscribes again once a visit, and whenever the seats or the account have changed. */
export async function renewPush(): Promise<void> {
  if (!wantsPush.value || !canPush()) return;
  if (Notification.permission !== "granted") return turnPushOff();
  // After a failure, the next page or room tries again.
  await inTurn(async () => {
    if (wantsPush.value && subscribedFor !== subscribers()) await subscribe();
  }).catch(() => null);
}

/** Those of one room, or all. */
export async function closeNotifications(tag?: string): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  for (const shown of (await registration?.getNotifications({ tag })) ?? []) shown.close();
}

async function subscribe(): Promise<Result<object>> {
  const key = await requestJson<{ publicKey: string }>("/api/push");
  if (!key.ok) return key;
  const { pushManager } = await registerWorker();
  const options = { userVisibleOnly: true, applicationServerKey: key.value.publicKey };
  const subscription = await pushManager.subscribe(options).catch(async (error: unknown) => {
    // The browser refuses while it holds a subscription under a key that the server has replaced.
    if (!(await (await pushManager.getSubscription())?.unsubscribe())) throw error;
    return pushManager.subscribe(options);
  });
  const wanted = subscribers();
  const body = { subscription, secrets: guestSecrets() };
  const sent = await requestJson(ROUTE, { method: "PUT", body });
  if (!sent.ok) return sent;
  subscribedFor = wanted;
  return accept({});
}

function guestSecrets(): string[] {
  return [...new Set(seats.all().map(({ secret }) => secret))];
}

function subscribers(): string {
  return JSON.stringify([account.value?.name, guestSecrets()]);
}

/** One change at a time, or a renewal could undo a turning off. */
function inTurn<T>(change: () => Promise<T>): Promise<T> {
  const outcome = lastChange.then(change);
  lastChange = outcome.catch(() => null);
  return outcome;
}
