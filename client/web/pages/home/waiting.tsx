/** The wait for a stranger, which the computer offers to end. */
import "./waiting.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { PRESETS, PUBLIC_TURN_SECONDS } from "../../../../shared/game/rules.ts";
import { Dialog } from "../../components/dialog.tsx";
import { formatClock, t } from "../../i18n/format.ts";
import { describeRules, type Duel } from "../../i18n/rules.ts";
import { wantsRated } from "./game-choices.tsx";
import { LevelChoice } from "./level.tsx";
import { isUnreachable } from "./reachability.ts";

const LONG_WAIT_SECONDS = 10;

interface WaitingProps {
  duel: Duel;
  /** The player has chosen the computer, whose game is being opened. */
  isOpening: boolean;
  onCancel: () => void;
  onComputer: () => void;
}

export function Waiting({ duel, isOpening, onCancel, onComputer }: WaitingProps): VNode {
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
            : isUnreachable.value
              ? t("match.offline")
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
