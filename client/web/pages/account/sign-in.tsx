/** The page for signing in, by password or by passkey. */
import { browserSupportsWebAuthnAutofill, WebAuthnAbortService } from "@simplewebauthn/browser";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Account } from "../../../../shared/protocol/accounts.ts";
import { Problem } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { account, setAccount, signInPath } from "../../state/account.ts";
import { call } from "./call.ts";
import { AccountNameField, Form, PasswordField } from "./form.tsx";
import { Card, nextPath, WithAccounts } from "./frame.tsx";
import { AfterSignIn } from "./guest-games.tsx";
import { canUsePasskeys, signInWithPasskey } from "./passkeys.ts";

/** Sooner than the server forgets its challenge. */
const RENEW_AUTOFILL_MS = 300_000;

export function SignInPage(): VNode {
  return <WithAccounts>{account.value ? <AfterSignIn /> : <SignIn />}</WithAccounts>;
}

function SignIn(): VNode {
  async function signIn(field: (name: string) => string): Promise<void> {
    const login = { name: field("name"), password: field("password") };
    setAccount((await call<{ account: Account }>("POST", "/sessions", login)).account);
  }
  return (
    <Card title={t("signIn.title")}>
      <Form action={t("signIn.title")} onSubmit={signIn}>
        <AccountNameField offersPasskeys={canUsePasskeys()} />
        <PasswordField />
      </Form>
      {canUsePasskeys() && <PasskeyButton />}
      <a class="aside-link" href={signInPath("recover", nextPath())}>
        {t("signIn.forgot")}
      </a>
      <footer class="stack">
        <p class="hint">{t("signUp.why")}</p>
        <a class="button" href={signInPath("sign-up", nextPath())}>
          {t("signUp.title")}
        </a>
      </footer>
    </Card>
  );
}

function PasskeyButton(): VNode {
  const signingIn = useAction();
  const [problem, setProblem] = useState<string | null>(null);
  const [round, setRound] = useState(0);

  // A browser runs one request at a time, so the name field's gives way to the button's.
  useEffect(() => {
    if (signingIn.busy) return;
    const autofill = new AbortController();
    const timer = setTimeout(() => setRound(round + 1), RENEW_AUTOFILL_MS);
    browserSupportsWebAuthnAutofill()
      .then((isSupported) => (isSupported ? signInWithPasskey(autofill.signal) : undefined))
      .catch((error: unknown) => setProblem(describeError(error)));
    return () => {
      clearTimeout(timer);
      autofill.abort();
      WebAuthnAbortService.cancelCeremony();
    };
  }, [signingIn.busy, round]);

  function signIn(): void {
    setProblem(null);
    signingIn.run(() => signInWithPasskey());
  }

  return (
    <>
      <button aria-busy={signingIn.busy} onClick={signIn}>
        {t("signIn.passkey")}
      </button>
      <Problem text={signingIn.problem ?? problem} />
    </>
  );
}
