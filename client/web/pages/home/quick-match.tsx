/** A duel with a stranger: the choice of game, and the search. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef, useState } from "preact/hooks";
import { PUBLIC_TURN_SECONDS } from "../../../../shared/game/rules.ts";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import type { Room } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { useImport } from "../../components/use-import.ts";
import { joinSentences, t } from "../../i18n/format.ts";
import { type Duel, DUELS, describeClock } from "../../i18n/rules.ts";
import { createRoom, findMatch } from "../../state/session.ts";
import { RatedChoice, wantsRated } from "./game-choices.tsx";
import { level } from "./level.tsx";
import { StartCard } from "./start-card.tsx";
import type * as Wait from "./waiting.tsx";

const loadWaiting = (): Promise<typeof Wait> => import("./waiting.tsx");

export function QuickMatch(): VNode {
  const { route } = useLocation();
  const [duel, setDuel] = useState<Duel>(DUELS[0]);
  const [search, setSearch] = useState<AbortController | null>(null);
  /** What the player wants of the search under way. */
  const wish = useSignal<"stranger" | "computer" | "nothing">("stranger");
  const [wasCalledOff, setCalledOff] = useState(false);
  const opening = useAction();
  const waiting = useImport(search && loadWaiting);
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
  const isSearching = search !== null && !isCancelling;
  const game = t("rated.title", { rated: wantsRated("match"), game: t(`preset.${duel}`) });
  return (
    <StartCard
      opponent="stranger"
      icon="bolt"
      title={t("match.title")}
      button={
        <button aria-disabled={opening.busy} onClick={() => opening.run(find)}>
          {isCancelling ? t("match.cancelling") : t("match.find")}
        </button>
      }
      summary={t("start.stranger", { game })}
      choices={<MatchChoices duel={duel} onChange={setDuel} />}
    >
      <Problem text={opening.problem} />
      <p class="muted start-card-note" role="status">
        {isCancelling ? t("match.notCancelledYet") : wasCalledOff && t("match.calledOff")}
      </p>
      {isSearching && waiting.state === "failed" && (
        <p class="row start-card-note">
          {t("match.looking")}
          <button onClick={cancel}>{t("match.cancel")}</button>
        </p>
      )}
      {isSearching && waiting.state === "ready" && (
        <waiting.value.Waiting
          duel={duel}
          isOpening={wish.value === "computer"}
          onCancel={cancel}
          onComputer={takeComputer}
        />
      )}
    </StartCard>
  );
}

function MatchChoices({ duel, onChange }: { duel: Duel; onChange: (duel: Duel) => void }): VNode {
  return (
    <>
      <div class="segmented" role="radiogroup" aria-label={t("match.game")}>
        {DUELS.map((each) => (
          <label key={each}>
            <input
              type="radio"
              name="quick-match"
              checked={each === duel}
              onChange={() => onChange(each)}
            />
            {t(`preset.${each}`)}
          </label>
        ))}
      </div>
      <RatedChoice kind="match" />
      <p class="muted">{joinSentences(t("match.text"), describeClock(PUBLIC_TURN_SECONDS))}</p>
    </>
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
