/** Loaded after the first screen. It takes a new release at a quiet moment, and otherwise offers it. */
import "./releases.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import { status } from "../../state/session.ts";
import { Icon } from "../../ui/icon.tsx";
import { isOutdated, reloadUnlessLooping } from "./builds.ts";
import { keepOffline, refreshWorker } from "./keep-offline.ts";
import { isGamePage, isQuietPage } from "./quiet-pages.ts";

const SIGNS_OF_USE = ["pointerdown", "click", "keydown", "input", "wheel"];

export function Releases(): VNode | null {
  const { path } = useLocation();
  const isOnline = status.value === "online";
  const [isOffered, setOffered] = useState(false);
  const [isDismissed, setDismissed] = useState(false);
  /** The page that was shown when this code arrived may have been used before. */
  const usedPath = useRef<string | null>(path);

  async function lookForRelease(): Promise<void> {
    if (!(await isOutdated())) return;
    const isQuiet = isQuietPage(location.pathname) && usedPath.current !== location.pathname;
    if (!(isQuiet && reloadUnlessLooping())) setOffered(true);
  }

  useEffect(keepOffline, []);
  useLayoutEffect(() => {
    if (usedPath.current !== path) usedPath.current = null;
    const noteUse = (): void => void (usedPath.current = path);
    const left = new AbortController();
    for (const type of SIGNS_OF_USE) {
      addEventListener(type, noteUse, { capture: true, passive: true, signal: left.signal });
    }
    return () => left.abort();
  }, [path]);
  // A release restarts the server, so it shows as a new connection.
  useEffect(() => void (isOnline && refreshWorker()), [isOnline]);
  useEffect(() => {
    if (!isOnline) return;
    const look = (): void => void lookForRelease();
    look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [path, isOnline]);

  return !isOffered || isDismissed || !isOnline || isGamePage(path) ? null : (
    <div class="release-offer" role="status">
      <p>{t("release.available")}</p>
      <button class="primary" onClick={() => location.reload()}>
        {t("release.update")}
      </button>
      <button class="quiet" aria-label={t("common.close")} onClick={() => setDismissed(true)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
