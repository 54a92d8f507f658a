/** Loads the hints of a first game, for a player who may still need them. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useImport } from "../../components/use-import.ts";
import { openRecords } from "../../state/storage.ts";
import type { RoomProps } from "../../state/use-room.ts";
import type * as Bar from "./hint-bar.tsx";

/** The screen has the network, and a screen reader's voice, first. */
const LOAD_AFTER_MS = 800;

const records = openRecords(() => localStorage);
const loadBar = (): Promise<typeof Bar> => import("./hint-bar.tsx");

export function FirstGameHints({ view, screen }: RoomProps & { screen: string }): VNode | null {
  const [isDue, setDue] = useState(false);
  const isWanted = view.you !== null && screen !== "loading" && !records.read("hints").isDone;
  useEffect(() => {
    const timer = setTimeout(() => setDue(isWanted), LOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isWanted]);
  const bar = useImport(isDue ? loadBar : null);
  return bar.state === "ready" ? (
    <bar.value.HintBar view={view} screen={screen} records={records} />
  ) : null;
}
