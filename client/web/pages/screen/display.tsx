/** What the page asks of the display: to stay awake, and to be filled. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";

/** Only a secure context has wake locks, and the browser drops one whenever the tab is hidden. */
export function useWakeLock(): void {
  useEffect(() => {
    if (!("wakeLock" in navigator)) return;
    let lock: Promise<WakeLockSentinel | null> | undefined;
    function request(): void {
      // A device that is saving power may refuse.
      if (!document.hidden) lock = navigator.wakeLock.request("screen").catch(() => null);
    }
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      void lock?.then((held) => held?.release());
    };
  }, []);
}

export function FullScreenButton(): VNode | null {
  const [isFull, setFull] = useState(Boolean(document.fullscreenElement));
  useEffect(() => {
    const update = (): void => setFull(Boolean(document.fullscreenElement));
    document.addEventListener("fullscreenchange", update);
    return () => document.removeEventListener("fullscreenchange", update);
  }, []);

  function toggle(): void {
    void (isFull ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  }

  if (!document.fullscreenEnabled) return null;
  const label = t("screen.fullScreen");
  return (
    <button class="quiet" aria-label={label} title={label} aria-pressed={isFull} onClick={toggle}>
      <Icon name="fit" />
    </button>
  );
}
