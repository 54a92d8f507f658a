/** A duel with a stranger: the choice of game, and the wait, which the computer offers to end. */
import "./quick-match.css";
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
import { type Duel, DUELS, describeRules } from "../../i18n/rules.ts";
import { createRoom, findMatch } from "../../state/session.ts";
import { level, LevelChoice } from "./level.tsx";
import { StartCard } from "./start-card.tsx";

const LONG_WAIT_SECONDS = 10;

export function QuickMatch(): VNode {
  const { route } = useLocation();
  const [duel, setDuel] = useState<Duel>(DUELS[0]);
  const [search, setSearch] = useState<AbortController | null>(null);
  const wantsComputer = useRef(false);
  const opening = useAction();
  useEffect(() => () => search?.abort(), [search]);

  async function find(): Promise<void> {
    const started = new AbortController();
    wantsComputer.current = false;
    setSearch(started);
    try {
      // A match that was made just before cancelling still counts: its clock is running.
      const room = (await findMatch(duel, started.signal)) ?? (await openInstead());
      if (room) route(roomPath(room.code));
    } finally {
      setSearch(null);
    }
  }

  async function openInstead(): Promise<Room | null> {
    if (!wantsComputer.current) return null;
    return createRoom({ rules: { preset: duel }, opponent: level.value });
  }

  function takeComputer(): void {
    wantsComputer.current = true;
    search?.abort();
  }

  function cancel(): void {
    wantsComputer.current = false;
    setSearch(null);
  }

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
      <button aria-disabled={opening.busy} onClick={() => opening.run(find)}>
        {t("match.find")}
      </button>
      <Problem text={opening.problem} />
      <p class="muted start-card-note">{t("match.clock", { seconds: PUBLIC_TURN_SECONDS })}</p>
      {search && <Waiting duel={duel} onCancel={cancel} onComputer={takeComputer} />}
    </StartCard>
  );
}

interface WaitingProps {
  duel: Duel;
  onCancel: () => void;
  onComputer: () => void;
}

function Waiting({ duel, onCancel, onComputer }: WaitingProps): VNode {
  const [seconds, setSeconds] = useState(0);
  const isLong = seconds >= LONG_WAIT_SECONDS;
  useEffect(() => {
    const startedAt = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - startedAt) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);

  return (
    <Dialog title={t("match.looking")} onClose={onCancel}>
      <div class="stack searching">
        <div class="radar">
          <span role="timer">{formatClock(seconds)}</span>
        </div>
        <h3>{t(`preset.${duel}`)}</h3>
        <p>{describeRules(PRESETS[duel])}</p>
        <p class="muted" role="status">
          {isLong ? t("match.longWait") : t("match.waiting")}
        </p>
        <button autofocus onClick={onCancel}>
          {t("match.cancel")}
        </button>
        {isLong && (
          <div class="stack searching-offer">
            <LevelChoice />
            <button class="primary" onClick={onComputer}>
              {t("match.computer")}
            </button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
