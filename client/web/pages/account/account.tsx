/** The page on which a player manages their account. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Account } from "../../../../shared/protocol/accounts.ts";
import { Dialog } from "../../components/dialog.tsx";
import { Problem } from "../../components/notices.tsx";
import { PushControl } from "../../components/notifications/push-control.tsx";
import { canPush } from "../../components/notifications/push.ts";
import { AccountName } from "../../components/player-name.tsx";
import { saveJson } from "../../components/save-json.ts";
import { useAction } from "../../components/use-action.ts";
import { isolate, t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { account, seatsToAdopt, setAccount, signInPath, standing } from "../../state/account.ts";
import { adoptableSeats } from "../../state/adopt-seats.ts";
import { ban } from "../../state/notices.ts";
import { signOut } from "../../state/sign-out.ts";
import { Icon } from "../../ui/icon.tsx";
import { BlockedSection } from "./blocked.tsx";
import { call } from "./call.ts";
import { CredentialList } from "./credential-list.tsx";
import { Form, OwnPasswordField } from "./form.tsx";
import { Heading, Redirect, WithAccounts } from "./frame.tsx";
import { GuestGamesOffer } from "./guest-games.tsx";
import { PasskeySection, PasswordSection, Section, TokenSection } from "./sections.tsx";

export function AccountPage(): VNode {
  const own = account.value;
  return (
    <WithAccounts>
      {own ? <Settings own={own} /> : <Redirect to={signInPath("sign-in", "/account")} />}
    </WithAccounts>
  );
}

function Settings({ own }: { own: Account }): VNode {
  const leaving = useAction();
  return (
    <div class="stack account-page">
      <header>
        <div>
          <Heading title={t("account.title")} />
          <AccountName name={own.name} bot={own.bot} />
        </div>
        <button aria-busy={leaving.busy} onClick={() => leaving.run(signOut)}>
          {t("account.signOut")}
        </button>
      </header>
      <Problem text={leaving.problem} />
      {standing.value.nameRemoval && (
        <Problem text={t("account.nameRemoved", { reason: isolate(standing.value.nameRemoval) })} />
      )}
      {!ban.value && <Sections />}
      <YourData name={own.name} />
    </div>
  );
}

function Sections(): VNode {
  const [passwordChanges, setPasswordChanges] = useState(0);
  return (
    <>
      <GuestGames />
      {canPush() && (
        <Section title={t("push.title")}>
          <PushControl />
        </Section>
      )}
      <PasswordSection onChange={() => setPasswordChanges(passwordChanges + 1)} />
      <PasskeySection />
      <Section title={t("account.sessions")}>
        <CredentialList key={passwordChanges} kind="sessions" />
      </Section>
      <TokenSection />
      <BlockedSection />
    </>
  );
}

function GuestGames(): VNode | null {
  const [isOffered] = useState(adoptableSeats().length > 0);
  const [outcome, setOutcome] = useState<"added" | "pending" | "left" | null>(null);
  function finish(): void {
    const isAnyLeft = adoptableSeats().length > 0;
    setOutcome(seatsToAdopt().length > 0 ? "pending" : isAnyLeft ? "left" : "added");
  }
  return isOffered ? (
    <Section title={t("guestGames.title")}>
      {outcome ? (
        <p role="status">{t(`guestGames.outcome.${outcome}`)}</p>
      ) : (
        <GuestGamesOffer onDone={finish} />
      )}
    </Section>
  ) : null;
}

function YourData({ name }: { name: string }): VNode {
  const exporting = useAction();
  const [isErasing, setErasing] = useState(false);

  async function download(): Promise<void> {
    saveJson("export", await call<object>("GET", "/me/export"));
  }

  async function erase(field: (name: string) => string): Promise<void> {
    await call("DELETE", "/me", { password: field("password") });
    setAccount(null, "/");
  }

  return (
    <Section title={t("account.data")}>
      <p class="hint">
        {rich("account.dataText", { link: (text) => <a href="/privacy">{text}</a> })}
      </p>
      <div class="row">
        <button aria-busy={exporting.busy} onClick={() => exporting.run(download)}>
          <Icon name="download" />
          {t("account.export")}
        </button>
        <button class="danger" aria-haspopup="dialog" onClick={() => setErasing(true)}>
          {t("erase.open")}
        </button>
      </div>
      <Problem text={exporting.problem} />
      {isErasing && (
        <Dialog title={t("erase.title", { name: isolate(name) })} onClose={() => setErasing(false)}>
          <p>{rich("erase.text")}</p>
          <p class="hint">{t("erase.others")}</p>
          <Form isDangerous action={t("erase.action")} onSubmit={erase}>
            <OwnPasswordField />
          </Form>
          <button onClick={() => setErasing(false)}>{t("erase.keep")}</button>
        </Dialog>
      )}
    </Section>
  );
}
