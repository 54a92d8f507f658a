/** Registers the service worker of the page's language. */
import workerUrl from "./service-worker.ts?worker&url";

let registered: Promise<unknown> | null = null;

/**
 * Settles once a worker is active. Another language's worker is replaced within its registration,
 * which keeps the push subscription. A page does that only once, or two tabs would take turns.
 */
export async function registerWorker(): Promise<ServiceWorkerRegistration> {
  registered ??= navigator.serviceWorker.register(workerUrl).catch((error: unknown) => {
    registered = null;
    throw error;
  });
  await registered;
  return navigator.serviceWorker.ready;
}
