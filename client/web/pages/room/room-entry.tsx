/** A room's link: the tab that has a seat goes straight in, and any other is offered what is left. */
import "./entry-card.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ErrorPage, Loading } from "../../components/notices.tsx";
import { describeRefusal } from "../../components/refusals.ts";
import { t } from "../../i18n/format.ts";
import { seats, status, api } from "../../state/session.ts";
import { offeredSeat, setTabSeat, tabSecret } from "../../state/tab.ts";
import { planEntry, type EntryPlan } from "./entry-plan.ts";
import { FullRoom } from "./full-room.tsx";
import { Invitation } from "./invitation.tsx";
import { OpenRoom } from "./open-room.tsx";
import { PrivateLinkPrompt } from "./private-link-prompt.tsx";
import { SeatChoice } from "./seat-choice.tsx";

const ERROR_TITLES = {
  "called-off": "result.calledOff",
  "no-such-room": "entry.noSuchRoom",
  failed: "entry.failed",
} as const;

export function RoomEntry({ code }: { code: string }): VNode {
  const [secret, setSecret] = useState(() => tabSecret(code));
  const enter = (): void => setSecret(tabSecret(code));
  const offered = offeredSeat.value;
  if (offered?.room === code) {
    return <PrivateLinkPrompt key={offered.secret} seat={offered} onEnter={enter} />;
  }
  if (secret) return <OpenRoom key={secret} code={code} as="player" />;
  return <EntryOptions code={code} onEnter={enter} />;
}

function EntryOptions({ code, onEnter }: { code: string; onEnter: () => void }): VNode {
  const [plan, setPlan] = useState<EntryPlan | null>(null);

  async function load(): Promise<void> {
    const planned = await loadEntryPlan(code);
    if (planned.offer === "return") {
      setTabSeat(planned.seat);
      onEnter();
    } else setPlan(planned);
  }

  const hasFailed = plan?.offer === "nothing" && plan.cause === "failed";
  const isOnline = status.value === "online";
  useEffect(() => void load(), [code]);
  useEffect(() => {
    if (hasFailed && isOnline) void load();
  }, [isOnline]);

  switch (plan?.offer) {
    case undefined:
    case "return":
      return <Loading />;
    case "free-seat":
      return <Invitation code={code} view={plan.view} onEnter={onEnter} />;
    case "other-seat":
      return <Invitation code={code} view={null} own={plan.seat} onEnter={onEnter} />;
    case "either-seat":
      return <SeatChoice held={plan.held} view={plan.view} onEnter={onEnter} />;
    case "watch":
      return <FullRoom code={code} view={plan.view} />;
    case "nothing":
      return (
        <ErrorPage
          title={t(ERROR_TITLES[plan.cause])}
          text={"refusal" in plan ? describeRefusal(plan.refusal) : t("entry.withdrawn")}
        >
          {hasFailed && (
            <button class="primary" onClick={() => void load()}>
              {t("common.tryAgain")}
            </button>
          )}
        </ErrorPage>
      );
  }
}

async function loadEntryPlan(code: string): Promise<EntryPlan> {
  const isClosed = seats.inRoom(code).some(({ game }) => game?.watchable === false);
  const seen = isClosed ? null : await api.view(code);
  if (seen?.ok && seen.value.previous) {
    // The rematch may have been agreed after the player's tab was closed.
    for (const { secret } of seats.inRoom(seen.value.previous)) seats.claim({ room: code, secret });
  } else if (seen?.ok === false && seen.error.code === "no-such-room") {
    for (const seat of seats.inRoom(code)) seats.forget(seat);
  }
  return planEntry(seats.inRoom(code), seen);
}
