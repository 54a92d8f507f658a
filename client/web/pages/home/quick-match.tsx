/** A duel with a stranger: the choice of game, and the wait, which the computer offers to end. */
import "./quick-match.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef, useState } from "preact/hooks";
import { PRESETS, PUBLIC_TURN_SECONDS } from "../../../../shared/game/rules.ts";
import type { Room } from "../../../sdk/index.ts";
import { Dialog } from "../../components/dialog.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { describeRules, DUELS } from "../../i18n/wording.ts";
import { roomPath } from "../../state/routes.ts";
import { createRoom, findMatch } from "../../state/session.ts";
import { level, LevelChoice } from "./level.tsx";
import { StartCard } from "./start-card.tsx";

type Duel = (typeof DUELS)[number];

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
      const room = (await findMatch(duel.preset, started.signal)) ?? (await openInstead());
      if (room) route(roomPath(room.code));
    } finally {
      setSearch(null);
    }
  }

  async function openInstead(): Promise<Room | null> {
    if (!wantsComputer.current) return null;
    return createRoom({ rules: { preset: duel.preset }, opponent: level.value });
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
    <StartCard
      icon="bolt"
      title="Quick match"
      text="A duel with the next player who is looking for the same game."
    >
      <div class="segmented" role="radiogroup" aria-label="Quick match game">
        {DUELS.map((each) => (
          <label key={each.preset}>
            <input
              type="radio"
              name="quick-match"
              checked={each === duel}
              onChange={() => setDuel(each)}
            />
            {each.title}
          </label>
        ))}
      </div>
      <button aria-disabled={opening.busy} onClick={() => opening.run(find)}>
        Find an opponent
      </button>
      <Problem text={opening.problem} />
      <p class="muted start-card-note">Each turn lasts {PUBLIC_TURN_SECONDS} seconds.</p>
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
    <Dialog title="Looking for an opponent" onClose={onCancel}>
      <div class="stack searching">
        <div class="radar">
          <span role="timer">
            {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
          </span>
        </div>
        <h3>{duel.title}</h3>
        <p>{describeRules(PRESETS[duel.preset])}</p>
        <p class="muted" role="status">
          {isLong
            ? "Nobody else is looking just now. Stay, or play the computer."
            : "The game opens as soon as someone else asks for it."}
        </p>
        <button autofocus onClick={onCancel}>
          Cancel
        </button>
        {isLong && (
          <div class="stack searching-offer">
            <LevelChoice />
            <button class="primary" onClick={onComputer}>
              Play the computer instead
            </button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
