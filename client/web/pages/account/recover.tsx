/** The page that replaces a forgotten password, by the recovery code. */
import type { VNode } from "preact";
import { t } from "../../i18n/format.ts";
import { account, signInPath } from "../../state/account.ts";
import { AccountNameField, Form, PasswordField } from "./form.tsx";
import { Card, nextPath, WithAccounts } from "./frame.tsx";
import { AfterSignIn } from "./guest-games.tsx";
import { RecoveryStep } from "./shown-once.tsx";
import { useEnrolment } from "./use-enrolment.ts";

export function RecoverPage(): VNode {
  const { code, dismiss, send } = useEnrolment();

  function recover(field: (name: string) => string): Promise<void> {
    const login = { name: field("name"), password: field("password") };
    return send("/recoveries", login, { recoveryCode: field("code") });
  }

  if (code) return <RecoveryStep code={code} onDone={dismiss} />;
  if (account.value) return <AfterSignIn />;
  return (
    <WithAccounts>
      <Card title={t("recover.title")}>
        <p class="muted">{t("recover.text")}</p>
        <Form action={t("recover.action")} onSubmit={recover}>
          <AccountNameField />
          <label>
            <span class="label">{t("recovery.code")}</span>
            <input
              name="code"
              required
              dir="ltr"
              autocomplete="one-time-code"
              autocapitalize="characters"
              spellcheck={false}
            />
          </label>
          <PasswordField isNew label={t("account.newPassword")} />
        </Form>
        <a class="aside-link" href={signInPath("sign-in", nextPath())}>
          {t("recover.back")}
        </a>
      </Card>
    </WithAccounts>
  );
}
