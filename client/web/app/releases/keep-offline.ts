/** Has the service worker keep this build, in this language, for when the server is gone. */
import { cacheName } from "../../components/service-worker/build.ts";
import { registerWorker } from "../../components/service-worker/register.ts";
import { language } from "../../i18n/language.ts";
import { pageBuild } from "./builds.ts";

/** Once for each page. Plain HTTP has no workers. */
export function keepOffline(): void {
  if (!("serviceWorker" in navigator && "locks" in navigator)) return;
  // Held until the page goes. The worker deletes no cache whose lock is held.
  navigator.locks
    .request(cacheName({ id: pageBuild, tag: language.tag }), { mode: "shared" }, untilClosed)
    .catch(() => null);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    navigator.serviceWorker.controller?.postMessage("maintain");
  });
}

/** Looks for a newer worker. Told to maintain, one finishes its download and deletes unused caches. */
export async function refreshWorker(): Promise<void> {
  try {
    const registration = await registerWorker();
    await registration.update();
    // A message would wake the old worker, and Chromium replaces only one that is idle.
    if (!registration.installing && !registration.waiting) {
      registration.active?.postMessage("maintain");
    }
  } catch {
    // There are no workers here, or the server is away. The next connection tries again.
  }
}

function untilClosed(): Promise<never> {
  return new Promise(() => undefined);
}
