/** Repeats a task while the page can be seen, and at once when it comes back into sight. */
import { useEffect } from "preact/hooks";

/** `isFresh` is true for the first round after the page has appeared. Rounds never overlap. */
export function usePolling(task: (isFresh: boolean) => Promise<void>, everyMs: number): void {
  useEffect(() => {
    let isRunning = false;
    function run(isFresh: boolean): void {
      if (document.hidden || isRunning) return;
      isRunning = true;
      void task(isFresh).finally(() => (isRunning = false));
    }
    const wake = (): void => run(true);
    const timer = setInterval(() => run(false), everyMs);
    document.addEventListener("visibilitychange", wake);
    wake();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", wake);
    };
  }, []);
}
