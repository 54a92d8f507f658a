/** What reaches placing from anywhere on the page: a dropped file, a paste and the shortcuts. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface PageInput {
  onFleet(source: Blob | string): void;
  /** True if the key was used. */
  onKey(event: KeyboardEvent): boolean;
}

/** Gives whether a file is being dragged over the page. */
export function usePageInput(input: PageInput): boolean {
  const [isFileOver, setFileOver] = useState(false);
  const latest = useRef(input);
  latest.current = input;

  useLayoutEffect(() => {
    const mounted = new AbortController();
    const on = <Name extends keyof DocumentEventMap>(
      name: Name,
      listener: (event: DocumentEventMap[Name]) => void,
    ): void => document.addEventListener(name, listener, { signal: mounted.signal });
    // Entering an element comes before leaving the last, so only a count tells that a drag is gone.
    let entered = 0;

    on("dragenter", (event) => setFileOver(hasFiles(event) && ++entered > 0));
    on("dragleave", () => setFileOver((entered = Math.max(entered - 1, 0)) > 0));
    on("dragover", (event) => {
      if (hasFiles(event)) event.preventDefault();
    });
    on("drop", (event) => {
      entered = 0;
      setFileOver(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      latest.current.onFleet(file);
    });
    on("paste", (event) => {
      const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text/plain");
      if (!source || isElsewhere(event)) return;
      event.preventDefault();
      latest.current.onFleet(source);
    });
    on("keydown", (event) => {
      if (event.defaultPrevented || isElsewhere(event)) return;
      if (latest.current.onKey(event)) event.preventDefault();
    });
    return () => mounted.abort();
  }, []);

  return isFileOver;
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes("Files") ?? false;
}

/** Whether the player is typing in a field, or busy with a dialog. */
function isElsewhere({ target }: Event): boolean {
  const isTyping = target instanceof Element && target.closest("input, textarea, select") !== null;
  return isTyping || document.querySelector("dialog[open]") !== null;
}
