/** A duel with a stranger: the choice of game, and the wait, which the computer offers to end. */
import "./quick-match.css";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef, useState } from "preact/hooks";
import { PRESETS, PUBLIC_TURN_SECONDS } from "../../../../shared/game/rules.ts";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import type { Room } from "../../../sdk/index.ts";
import { Dialog } from "../../components/dialog.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t, formatClock } from "../../i18n/format.ts";
import { type Duel, DUELS, describeClock, describeRules } from "../../i18n/rules.ts";
import { createRoom, findMatch } from "../../state/session.ts";
import { RatedChoice, wantsRated } from "./game-choices.tsx";
import { level, LevelChoice } from "./level.tsx";
import { StartCard } from "./start-card.tsx";

const LONG_WAIT_SECONDS = 10;

export function QuickMatch(): VNode {
  const { route } = useLocation();
  const [duel, setDuel] = useState<Duel>(DUELS[0]);
  const [search, setSearch] = useState<AbortController | null>(null);
  /** What the player wants of the search under way. */
  const wish = useSignal<"stranger" | "computer" | "nothing">("stranger");
  const [wasCalledOff, setCalledOff] = useState(false);
  const opening = useAction();
  const onUnmount = useRef(cancel);
  onUnmount.current = cancel;
  useEffect(() => () => onUnmount.current(), []);

  async function find(): Promise<void> {
    const started = new AbortController();
    wish.value = "stranger";
    setCalledOff(false);
    setSearch(started);
    try {
      const match = await findMatch(duel, started.signal, wantsRated("match"));
      const room = match ?? (wish.peek() === "computer" ? await openComputerGame() : null);
      if (!room) return;
      if (wish.peek() === "nothing") {
        await callOff(room);
        setCalledOff(match !== null);
      } else route(roomPath(room.code));
    } finally {
      setSearch(null);
    }
  }

  function openComputerGame(): Promise<Room> {
    return createRoom({ rules: { preset: duel }, opponent: level.value });
  }

  function takeComputer(): void {
    wish.value = "computer";
    search?.abort();
  }

  function cancel(): void {
    wish.value = "nothing";
    search?.abort();
  }

  const isCancelling = search !== null && wish.value === "nothing";
  return (
    <StartCard icon="bolt" title={t("match.title")} text={t("match.text")}>
      <div class="segmented" role="radiogroup" aria-label={t("match.game")}>
        {DUELS.map((each) => (
          <label key={each}>
            <input
              type="radio"
              name="quick-match"
              checked={each === duel}
              onChange={() => setDuel(each)}
            />
            {t(`preset.${each}`)}
          </label>
        ))}
      </div>
      <RatedChoice kind="match" />
      <button aria-disabled={opening.busy} onClick={() => opening.run(find)}>
        {isCancelling ? t("match.cancelling") : t("match.find")}
      </button>
      <Problem text={opening.problem} />
      <p class="muted start-card-note" role="status">
        {isCancelling
          ? t("match.notCancelledYet")
          : wasCalledOff
            ? t("match.calledOff")
            : describeClock(PUBLIC_TURN_SECONDS)}
      </p>
      {search && !isCancelling && (
        <Waiting
          duel={duel}
          isOpening={wish.value === "computer"}
          onCancel={cancel}
          onComputer={takeComputer}
        />
      )}
    </StartCard>
  );
}

/** Ends a game that began before the cancelling arrived, so that its other player does not wait. */
async function callOff(room: Room): Promise<void> {
  try {
    if (room.view.phase === "placing") await room.resign();
  } finally {
    void room.leave();
  }
}

interface WaitingProps {
  duel: Duel;
  /** The player has chosen the computer, whose game is being opened. */
  isOpening: boolean;
  onCancel: () => void;
  onComputer: () => void;
}

function Waiting({ duel, isOpening, onCancel, onComputer }: WaitingProps): VNode {
  const [seconds, setSeconds] = useState(0);
  const isRated = wantsRated("match");
  const isLong = seconds >= LONG_WAIT_SECONDS;
  useEffect(() => {
    const startedAt = performance.now();
    const timer = setInterval(
      () => setSeconds(Math.round((performance.now() - startedAt) / 1000)),
      1000,
    );
    return () => clearInterval(timer);
  }, []);

  return (
    <Dialog title={t("match.looking")} onClose={onCancel}>
      <div class="stack searching">
        <div class="radar">
          <span role="timer">{formatClock(seconds)}</span>
        </div>
        <h3>{t("rated.title", { rated: isRated, game: t(`preset.${duel}`) })}</h3>
        <p>{describeRules({ ...PRESETS[duel], turnSeconds: PUBLIC_TURN_SECONDS })}</p>
        <p class="muted" role="status">
          {isOpening
            ? t("entry.opening")
            : isLong
              ? t(isRated ? "rated.longWait" : "match.longWait")
              : t("match.waiting")}
        </p>
        <button autofocus onClick={onCancel}>
          {t("match.cancel")}
        </button>
        {isLong && (
          <div class="stack searching-offer">
            <LevelChoice />
            <button class="primary" aria-disabled={isOpening} onClick={onComputer}>
              {t("match.computer")}
            </button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
