/** Unfinished input that outlives a reload of its tab. */
import { useSignal, type Signal } from "@preact/signals";
import type { View } from "../../sdk/index.ts";

type Draft = [text: Readonly<Signal<string>>, write: (text: string) => void];

export function useDraft({ room, you }: View, kind: "aim" | "chat" | "outbox"): Draft {
  const key = `battleship.draft.1.${kind}.${room}.${you ?? "spectator"}`;
  const draft = useSignal(load(key));

  function write(text: string): void {
    draft.value = text;
    try {
      if (text === "") sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, text);
    } catch {
      // Where storage is blocked or full, a draft lasts as long as the page.
    }
  }

  return [draft, write];
}

function load(key: string): string {
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}
