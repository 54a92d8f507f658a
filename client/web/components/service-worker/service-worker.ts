/** Served as /sw.js, in each language. It opens the app without the server, and shows each push. */
import type { Notice } from "../../../../shared/protocol/notices.ts";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { showNotice } from "../notifications/wording.ts";
import type { Build } from "./build.ts";
import { deleteUnusedCaches, precache } from "./precache.ts";
import { respond } from "./respond.ts";

/** TypeScript cannot load a worker's types beside the page's, so these are the parts in use. */
interface WorkerScope {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: {
    claim(): Promise<void>;
    matchAll(query: object): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}

interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
  request: Request;
  respondWith(response: Promise<Response>): void;
  data: { json(): Notice };
  notification: Notification;
}

/** `vite.describe-build.ts` fills it in. */
declare const __build: Build;

const build = __build;
const worker = self as unknown as WorkerScope;

worker.addEventListener("install", (event) => {
  // It can serve the tabs of any build, so it need not wait for them to close.
  void worker.skipWaiting();
  // Push needs a worker even where nothing can be cached.
  event.waitUntil(precache(build).catch(() => null));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const response = respond(event.request, build);
  if (response) event.respondWith(response);
});

worker.addEventListener("message", (event) => event.waitUntil(maintainCaches().catch(() => null)));

worker.addEventListener("push", (event) => {
  event.waitUntil(showNotice(worker.registration, event.data.json()));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openRoom(roomPath(event.notification.tag)));
});

/** An older cache goes only once this one is whole, and never the one that a successor is filling. */
async function maintainCaches(): Promise<void> {
  await precache(build);
  const { installing, waiting } = worker.registration;
  if (!installing && !waiting) await deleteUnusedCaches(build);
}

/** No other tab is taken over, since it may hold a game with a running clock. */
async function openRoom(path: string): Promise<void> {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : worker.clients.openWindow(path));
}
