/** Served as /sw.js. It shows each push, and opens its room on a click. It handles no request. */
import type { Notice } from "../../../../shared/protocol/notices.ts";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { showNotice } from "./wording.ts";

/** TypeScript cannot load a worker's types beside the page's, so these are the parts in use. */
interface WorkerScope {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: {
    matchAll(query: object): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}

interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
  data: { json(): Notice };
  notification: Notification;
}

const worker = self as unknown as WorkerScope;

worker.addEventListener("install", () => void worker.skipWaiting());

worker.addEventListener("push", (event) => {
  event.waitUntil(showNotice(worker.registration, event.data.json()));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openRoom(roomPath(event.notification.tag)));
});

/** No other tab is taken over, since it may hold a game with a running clock. */
async function openRoom(path: string): Promise<void> {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : worker.clients.openWindow(path));
}
