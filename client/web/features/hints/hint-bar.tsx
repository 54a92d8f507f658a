/** Shows a first game's hints one at a time, until that game ends or the player stops them. */
import "./hint-bar.css";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { View } from "../../../sdk/index.ts";
import { MarkSample } from "./mark-sample.tsx";
import { t } from "../../i18n/format.ts";
import { account } from "../../state/account.ts";
import { seats } from "../../state/session.ts";
import type { Records } from "../../state/storage.ts";
import { Icon } from "../../ui/icon.tsx";
import { chooseHint, type Hint } from "./choose-hint.ts";
import { isFirstGame } from "./newcomer.ts";

interface HintBarProps {
  view: View;
  screen: string;
  records: Records;
}

export function HintBar({ view, screen, records }: HintBarProps): VNode {
  const { room, phase } = view;
  const isFirst = useMemo(
    () => isFirstGame(room, { records, seats: seats.all(), isAccount: account.value !== null }),
    [room],
  );
  const isOver = !isFirst || (phase === "ended" && view.reason !== "aborted");
  useEffect(() => {
    if (isOver) records.write("hints", { isDone: true });
    else if (phase === "firing") records.write("hints", { firstRoom: room });
  }, [isOver, phase]);

  // A screen reader speaks only what is added to a live region after it has appeared.
  const [isShown, setShown] = useState(false);
  useEffect(() => setShown(true), []);
  const isTouch = useIsTouch();
  const bar = useRef<HTMLElement>(null);

  function dismiss(): void {
    records.write("hints", { isDone: true });
    setShown(false);
    // Or the focus would be lost along with the button.
    const heading = bar.current?.parentElement?.querySelector("h1");
    heading?.setAttribute("tabindex", "-1");
    heading?.focus({ preventScroll: true });
  }

  const hasBoard = screen === "placing" || screen === "playing";
  const isOn = isShown && !isOver && hasBoard && !records.read("hints").isDone;
  const hint = isOn ? chooseHint(view) : null;
  return (
    <section ref={bar} class="hint-bar" aria-label={hint ? t("hint.title") : undefined}>
      {hint && <MarkSample mark={MARKS[hint]} />}
      <p aria-live="polite">{hint && wordHint(hint, view, isTouch)}</p>
      {hint && (
        <button class="quiet" aria-label={t("hint.dismiss")} onClick={dismiss}>
          <Icon name="close" />
        </button>
      )}
    </section>
  );
}

const MARKS = {
  place: "ship",
  placeApart: "ship",
  aim: "aimed",
  aimSalvo: "aimed",
  miss: "miss",
  hit: "hit",
  hitAgain: "hit",
  hitInSalvo: "hit",
  sunk: "sunk",
  sunkApart: "water",
  hunted: "hit",
} as const;

function wordHint(hint: Hint, { shotsDue }: View, isTouch: boolean): string {
  if (hint === "aimSalvo") return t("hint.aimSalvo", { isTouch, shots: shotsDue });
  if (hint === "aim" || hint === "place" || hint === "placeApart") {
    return t(`hint.${hint}`, { isTouch });
  }
  return t(`hint.${hint}`);
}

/** A laptop may have both, so the latest press decides. */
function useIsTouch(): boolean {
  const [isTouch, setTouch] = useState(() => matchMedia("(pointer: coarse)").matches);
  useEffect(() => {
    const note = ({ pointerType }: PointerEvent): void => setTouch(pointerType !== "mouse");
    addEventListener("pointerdown", note, true);
    return () => removeEventListener("pointerdown", note, true);
  }, []);
  return isTouch;
}
