/** The server pushes nothing to a player who is in the room, so a hidden tab tells its player itself. */
import { isSlow } from "../../../../shared/game/rules.ts";
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { NoticeKind } from "../../../../shared/protocol/notices.ts";
import { isAwaited } from "../../../../shared/summary/due.ts";
import { isFull, rematchAsker } from "../../../../shared/summary/players.ts";
import type { Room, View } from "../../../sdk/index.ts";
import { closeNotifications } from "../../components/notifications/push.ts";
import { showNotice } from "../../components/notifications/wording.ts";

const DAY_MS = 24 * 3600_000;
/** A timer for the moment itself would stand still while the computer sleeps. */
const CHECK_CLOCK_EVERY_MS = 60_000;

/** Also clears the room's notification whenever the tab is in sight. Returns a function that stops it. */
export function notifyWhileHidden(room: Room): () => void {
  let told = occasionsIn(room.view, room.now());

  function check(): void {
    const { view } = room;
    const occasions = occasionsIn(view, room.now());
    const kind = occasions.find((each) => !told.includes(each));
    told = occasions;
    if (!kind || !document.hidden || view.you === null) return;
    const notice = { kind, room: room.code, name: view.seats[opponentOf(view.you)]?.name ?? null };
    void navigator.serviceWorker.ready.then((registration) => showNotice(registration, notice));
  }

  function clear(): void {
    if (!document.hidden) void closeNotifications(room.code);
  }

  clear();
  document.addEventListener("visibilitychange", clear);
  const timer = setInterval(check, CHECK_CLOCK_EVERY_MS);
  const stop = room.onView(check);
  return () => {
    stop();
    clearInterval(timer);
    document.removeEventListener("visibilitychange", clear);
  };
}

/** What the server would tell a player who is not there, the most pressing first. */
function occasionsIn(view: View, now: number): NoticeKind[] {
  const { you, host, rules, deadline, seats, abortCause } = view;
  if (abortCause === "declined") return ["declined"];
  if (you === null || !isFull(view) || seats[opponentOf(you)]?.bot) return [];
  const isDue = isAwaited(view) && (isSlow(rules) || rules.turnSeconds === null);
  const remindBeforeMs = Math.min(((rules.turnSeconds ?? 0) * 1000) / 4, DAY_MS);
  const occasions: (NoticeKind | false)[] = [
    rematchAsker(view) === opponentOf(you) && "rematch",
    isDue && deadline !== null && deadline - now <= remindBeforeMs && "time-low",
    host === you && "joined",
    isDue && "your-turn",
  ];
  return occasions.filter((kind) => kind !== false);
}
