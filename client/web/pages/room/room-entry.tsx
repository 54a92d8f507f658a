/** A room's link: the tab that has a seat goes straight in, and any other is offered what is left. */
import "./entry-card.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { ErrorPage, Loading } from "../../components/notices.tsx";
import { describeRefusal } from "../../components/refusals.ts";
import { t } from "../../i18n/format.ts";
import { confirmedSeat, status } from "../../state/session.ts";
import { offeredSeat, setTabSeat } from "../../state/tab.ts";
import type { EntryPlan } from "./entry-plan.ts";
import { Invitation } from "./invitation.tsx";
import { loadEntryPlan } from "./load-entry-plan.ts";
import { OpenRoom } from "./open-room.tsx";
import { FullRoom, PrivateLinkPrompt, SeatChoice, Unseated } from "./rare-cards.tsx";

const ERROR_TITLES = {
  "called-off": "result.calledOff",
  "no-such-room": "entry.noSuchRoom",
  failed: "entry.failed",
} as const;

export function RoomEntry({ code }: { code: string }): VNode {
  const [seat, setSeat] = useState(() => confirmedSeat(code));
  const enter = (): void => setSeat(confirmedSeat(code));
  const offered = offeredSeat.value;
  if (offered?.room === code) {
    return <PrivateLinkPrompt key={offered.secret} seat={offered} onEnter={enter} />;
  }
  if (seat)
    return <OpenRoom key={seat.secret} code={code} as="player" onNoSeat={() => setSeat(null)} />;
  return <EntryOptions code={code} onEnter={enter} />;
}

/** A code that is typed does not say which it is. */
function isTournament(code: string): Promise<boolean> {
  return import("../../state/tournaments.ts")
    .then((module) => module.recognize(code))
    .catch(() => false);
}

function EntryOptions({ code, onEnter }: { code: string; onEnter: () => void }): VNode {
  const { route } = useLocation();
  const [plan, setPlan] = useState<EntryPlan | null>(null);

  async function load(): Promise<void> {
    setPlan(null);
    const planned = await loadEntryPlan(code);
    if (planned.offer === "return") {
      setTabSeat(planned.seat);
      onEnter();
      return;
    }
    const isMissing = planned.offer === "nothing" && planned.cause === "no-such-room";
    if (isMissing && (await isTournament(code))) route(`/t/${code}`, true);
    else setPlan(planned);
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
      return <Invitation code={code} view={plan.view} own={plan.seat} onEnter={onEnter} />;
    case "either-seat":
      return <SeatChoice held={plan.held} view={plan.view} onEnter={onEnter} />;
    case "watch":
      return <FullRoom code={code} view={plan.view} />;
    case "unseated":
      return <Unseated code={code} mayWatch={plan.mayWatch} />;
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
