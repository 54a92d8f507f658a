/** The page that makes an account, which gets this browser's games. */
import type { VNode } from "preact";
import { checkAccountName } from "../../../../shared/protocol/accounts.ts";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { account, signInPath } from "../../state/account.ts";
import { adoptableSeats, adoptGuestSeats } from "../../state/adopt-seats.ts";
import { profile } from "../../state/session.ts";
import { AccountNameField, Form, PasswordField } from "./form.tsx";
import { Card, nextPath, Redirect, WithAccounts } from "./frame.tsx";
import { RecoveryStep } from "./shown-once.tsx";
import { useEnrolment } from "./use-enrolment.ts";

export function SignUpPage(): VNode {
  const { code, dismiss, send } = useEnrolment();

  async function signUp(field: (name: string) => string): Promise<void> {
    const login = { name: field("name"), password: field("password") };
    await send("/accounts", login, { bot: field("bot") !== "" });
    void adoptGuestSeats();
  }

  if (code) return <RecoveryStep code={code} onDone={dismiss} />;
  if (account.value) return <Redirect to={nextPath()} />;
  const count = adoptableSeats().length;
  return (
    <WithAccounts>
      <Card title={t("signUp.title")}>
        <p class="muted">{count > 0 ? t("signUp.keepsGames", { count }) : t("signUp.why")}</p>
        <Form action={t("signUp.action")} onSubmit={signUp}>
          <AccountNameField initial={checkAccountName(profile.name()).ok ? profile.name() : ""} />
          <PasswordField isNew />
          <details>
            <summary>{t("signUp.forProgram")}</summary>
            <label>
              <input type="checkbox" name="bot" />
              {t("signUp.bot")}
            </label>
            <p class="hint">{t("signUp.botText")}</p>
          </details>
        </Form>
        <footer class="stack hint">
          <p>{rich("signUp.privacy", { link: (text) => <a href="/privacy">{text}</a> })}</p>
          <p>
            {rich("signUp.haveOne", {
              link: (text) => <a href={signInPath("sign-in", nextPath())}>{text}</a>,
            })}
          </p>
        </footer>
      </Card>
    </WithAccounts>
  );
}
