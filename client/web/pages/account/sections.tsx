/** The parts of the account page that are about getting in: password, code, passkeys and tokens. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { Problem } from "../../components/notices.tsx";
import { t } from "../../i18n/format.ts";
import { call } from "./call.ts";
import { CredentialList } from "./credential-list.tsx";
import { Form, OwnPasswordField, PasswordField } from "./form.tsx";
import { addPasskey, canUsePasskeys } from "./passkeys.ts";
import { RecoveryCode, ShownOnce } from "./shown-once.tsx";

type Field = (name: string) => string;

interface SectionProps {
  title: string;
  text?: string;
  children: ComponentChildren;
}

export function Section({ title, text, children }: SectionProps): VNode {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {text && <p class="hint">{text}</p>}
      {children}
    </section>
  );
}

export function PasswordSection({ onChange }: { onChange: () => void }): VNode {
  const [isChanged, setChanged] = useState(false);
  const [code, setCode] = useState<string | null>(null);

  async function change(field: Field): Promise<void> {
    setChanged(false);
    const passwords = { password: field("password"), newPassword: field("newPassword") };
    await call("PUT", "/me/password", passwords);
    setChanged(true);
    onChange();
  }

  async function replaceCode(field: Field): Promise<void> {
    const body = { password: field("password") };
    setCode((await call<{ recoveryCode: string }>("POST", "/me/recovery-code", body)).recoveryCode);
  }

  return (
    <Section title={t("account.passwordAndCode")}>
      <details>
        <summary>{t("account.changePassword")}</summary>
        <Form action={t("account.savePassword")} onSubmit={change}>
          <OwnPasswordField label={t("account.currentPassword")} />
          <PasswordField isNew name="newPassword" label={t("account.newPassword")} />
          <p class="hint">{t("account.forgot")}</p>
        </Form>
        <p class="success" role="status">
          {isChanged && t("account.passwordChanged")}
        </p>
      </details>
      <details>
        <summary>{t("recovery.replace")}</summary>
        {code ? (
          <div class="stack">
            <p class="hint">{t("recovery.replaced")}</p>
            <RecoveryCode code={code} />
          </div>
        ) : (
          <Form action={t("recovery.make")} onSubmit={replaceCode}>
            <p class="hint">{t("recovery.replaceText")}</p>
            <OwnPasswordField />
          </Form>
        )}
      </details>
    </Section>
  );
}

/** Passkeys that were made elsewhere can be removed in any browser. */
export function PasskeySection(): VNode {
  const [added, setAdded] = useState(0);
  const [outcome, setOutcome] = useState<"added" | "none" | null>(null);

  async function add(field: Field): Promise<void> {
    setOutcome(null);
    const isAdded = await addPasskey(field("password"));
    setOutcome(isAdded ? "added" : "none");
    if (isAdded) setAdded(added + 1);
  }

  const text = canUsePasskeys() ? t("passkeys.text") : t("passkeys.unavailable");
  return (
    <Section title={t("passkeys.title")} text={text}>
      <CredentialList key={added} kind="passkeys" />
      {canUsePasskeys() && (
        <details>
          <summary>{t("passkeys.add")}</summary>
          <Form action={t("passkeys.make")} onSubmit={add}>
            <OwnPasswordField />
            <Problem text={outcome === "none" ? t("passkeys.notMade") : null} />
          </Form>
          <p class="success" role="status">
            {outcome === "added" && t("passkeys.added")}
          </p>
        </details>
      )}
    </Section>
  );
}

export function TokenSection(): VNode {
  const [token, setToken] = useState<string | null>(null);

  async function make(field: Field): Promise<void> {
    setToken((await call<{ token: string }>("POST", "/tokens", { label: field("label") })).token);
  }

  return (
    <Section title={t("tokens.title")} text={t("tokens.text")}>
      <CredentialList key={token} kind="tokens" />
      <details>
        <summary>{t("tokens.add")}</summary>
        <Form action={t("tokens.make")} onSubmit={make}>
          <label>
            <span class="label">{t("tokens.label")}</span>
            <input
              name="label"
              required
              pattern=".*\S.*"
              maxLength={LIMITS.labelCharacters}
              autocomplete="off"
            />
          </label>
        </Form>
        {token && (
          <div class="stack" key={token}>
            <p class="hint">{t("tokens.once")}</p>
            <ShownOnce label={t("tokens.new")} secret={token} />
          </div>
        )}
      </details>
    </Section>
  );
}
