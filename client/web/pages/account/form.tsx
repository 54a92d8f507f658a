/** The forms and fields of the account pages, as password managers expect them. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { account } from "../../state/account.ts";
import { Icon } from "../../ui/icon.tsx";
import { isRefusal } from "./call.ts";

const SLOW_AFTER_MS = 4000;

interface FormProps {
  /** The text of its button. */
  action: string;
  isDangerous?: boolean;
  /** `field` gives what was typed, by name. The form is emptied after a success. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  children: ComponentChildren;
}

export function Form({ action, isDangerous, onSubmit, children }: FormProps): VNode {
  const sending = useAction();
  const [problem, setProblem] = useState<string | null>(null);
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = sending.busy ? setTimeout(() => setSlow(true), SLOW_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [sending.busy]);

  async function send(form: HTMLFormElement): Promise<void> {
    const fields = new FormData(form);
    setProblem(null);
    try {
      await onSubmit((name) => (fields.get(name) as string | null) ?? "");
      form.reset();
    } catch (error) {
      // The usual wordings speak of a game, and of a name that was not asked for here.
      if (isRefusal(error, "unavailable")) setProblem(t("refusal.unavailable.unreachable"));
      else if (account.value && isRefusal(error, "wrong-password")) {
        setProblem(t("account.wrongPassword"));
      } else throw error;
    }
  }

  return (
    <form
      class="stack account-form"
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        sending.run(() => send(form));
      }}
    >
      {children}
      <Problem text={problem ?? sending.problem} />
      <button class={isDangerous ? "primary danger" : "primary"} aria-busy={sending.busy}>
        {action}
      </button>
      {isSlow && (
        <p class="hint" role="status">
          {t("account.slow")}
        </p>
      )}
    </form>
  );
}

export function AccountNameField({ offersPasskeys = false, initial = "" }): VNode {
  return (
    <label>
      <span class="label">{t("account.name")}</span>
      <input
        name="name"
        required
        dir="auto"
        defaultValue={initial}
        autocomplete={offersPasskeys ? "username webauthn" : "username"}
        autocapitalize="none"
        spellcheck={false}
      />
    </label>
  );
}

interface PasswordFieldProps {
  label?: string;
  name?: string;
  isNew?: boolean;
}

/** It can be shown, so a new one need not be typed twice. */
export function PasswordField(props: PasswordFieldProps): VNode {
  const { label = t("account.password"), name = "password", isNew = false } = props;
  const [isShown, setShown] = useState(false);
  const id = useId();
  return (
    <div class="field">
      <label class="label" for={id}>
        {label}
      </label>
      <div class="field-row">
        <input
          {...{ id, name }}
          {...(isShown ? { type: "text" } : { type: "password" })}
          required
          minLength={isNew ? LIMITS.minPasswordCharacters : undefined}
          autocomplete={isNew ? "new-password" : "current-password"}
          autocapitalize="none"
          spellcheck={false}
          aria-describedby={isNew ? `${id}-hint` : undefined}
        />
        <button
          type="button"
          aria-label={t("account.showPassword")}
          aria-pressed={isShown}
          onClick={() => setShown(!isShown)}
        >
          <Icon name="eye" />
        </button>
      </div>
      {isNew && (
        <p class="hint" id={`${id}-hint`}>
          {t("account.passwordHint", { least: LIMITS.minPasswordCharacters })}
        </p>
      )}
    </div>
  );
}

/** Asks a signed-in player for their password. The hidden name tells a password manager whose. */
export function OwnPasswordField({ label }: { label?: string }): VNode {
  return (
    <>
      <input
        hidden
        readOnly
        name="name"
        autocomplete="username"
        defaultValue={account.value?.name}
      />
      <PasswordField label={label} />
    </>
  );
}
