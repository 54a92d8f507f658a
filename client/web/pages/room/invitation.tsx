/** Offers the free seat. Opening a link never takes it, because messengers open links too. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isSlow } from "../../../../shared/game/rules.ts";
import { BattleshipError, type View } from "../../../sdk/index.ts";
import { NameField } from "../../components/name-field.tsx";
import { Problem } from "../../components/notices.tsx";
import { SeatName } from "../../components/player-name.tsx";
import { useAction } from "../../components/use-action.ts";
import { useImport } from "../../components/use-import.ts";
import { joinSentences, t } from "../../i18n/format.ts";
import { isolatedName, spellCode } from "../../i18n/names.ts";
import { rich } from "../../i18n/rich.ts";
import { describeGame } from "../../i18n/rules.ts";
import { account, hasAccounts } from "../../state/account.ts";
import type { HeldSeat } from "../../state/seats.ts";
import { profile, takeFreeSeat } from "../../state/session.ts";
import { setTabSeat } from "../../state/tab.ts";
import type { AccountEntry } from "./account-entry.tsx";
import { EntryCard } from "./entry-card.tsx";
import { FullRoom } from "./rare-cards.tsx";

const loadAccountEntry = (): Promise<typeof AccountEntry> =>
  import("./account-entry.tsx").then((module) => module.AccountEntry);

interface InvitationProps {
  code: string;
  view: View;
  /** The seat that this browser already has there. */
  own?: HeldSeat;
  onEnter: () => void;
}

export function Invitation({ code, view, own, onEnter }: InvitationProps): VNode {
  const [secondName, setSecondName] = useState("");
  const [isTooLate, setTooLate] = useState(false);
  const taking = useAction();
  const needsAccount = view.challenge || (view.rated && !account.value);
  const entry = useImport(needsAccount ? loadAccountEntry : null);

  async function take(): Promise<void> {
    try {
      await takeFreeSeat(code, own ? secondName : profile.name());
      onEnter();
    } catch (error) {
      if (own || !(error instanceof BattleshipError) || error.code !== "room-full") throw error;
      setTooLate(true);
    }
  }

  function submit(event: Event): void {
    event.preventDefault();
    taking.run(take);
  }

  function goBack(seat: HeldSeat): void {
    setTabSeat(seat);
    onEnter();
  }

  if (isTooLate) return <FullRoom code={code} view={view.watchable ? view : null} />;
  const title = own ? t("invitation.own") : offerOf(view);
  return (
    <EntryCard icon="swords" caption={t("entry.room", { code: spellCode(code) })} title={title}>
      {!own && <Host view={view} />}
      <p class="muted">{describeGame(view)}</p>
      <p class="muted">{clockStartOf(view)}</p>
      {own && <p class="muted">{t("invitation.ownText")}</p>}
      {entry.state === "ready" && (
        <entry.value code={code} isChallenge={view.challenge} onEnter={onEnter} />
      )}
      {entry.state === "failed" && <Problem text={t("app.loadFailedText")} />}
      {!needsAccount && (
        <form class="stack" onSubmit={submit}>
          {own ? <NameField initial="" onChange={setSecondName} /> : <NameField />}
          <Problem text={taking.problem} />
          <button class="primary" aria-busy={taking.busy}>
            {own ? t("invitation.takeOther") : t("invitation.take")}
          </button>
          {own && (
            <button type="button" disabled={taking.busy} onClick={() => goBack(own)}>
              {t("invitation.goBack")}
            </button>
          )}
        </form>
      )}
    </EntryCard>
  );
}

/** Says whether the name in the heading is an account's. */
function Host({ view }: { view: View }): VNode | null {
  const seat = view.seats[0] ? 0 : 1;
  if (!hasAccounts.value || !view.seats[seat]?.name) return null;
  return (
    <p class="muted">
      {rich("invitation.from", { host: () => <SeatName room={view} seat={seat} /> })}
    </p>
  );
}

function clockStartOf({ rules, waitForBoth }: View): string {
  if (rules.turnSeconds === null) return t("clock.none");
  if (waitForBoth) return t("clock.startsWithBoth");
  return joinSentences(t("clock.startsOnJoining"), isSlow(rules) && t("slow.note"));
}

function offerOf(view: View): string {
  const host = view.seats[0] ? 0 : 1;
  if (view.challenge) return t("challenge.from", { name: isolatedName(view, host) });
  const role = view.rules.mode === "duel" ? "duel" : host === 0 ? "hunt" : "hide";
  return view.seats[host]?.name
    ? t("invitation.named", { role, name: isolatedName(view, host) })
    : t("invitation.unnamed", { role });
}
