/** An account's sign-ins, tokens or passkeys, each with a button that ends it. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Credential } from "../../../../shared/protocol/accounts.ts";
import { Problem } from "../../components/notices.tsx";
import { Unanswered } from "../../components/unanswered.tsx";
import { useAction } from "../../components/use-action.ts";
import { formatDate } from "../../i18n/dates.ts";
import { isolate, t } from "../../i18n/format.ts";
import { useJson } from "../../state/use-json.ts";
import { call, isRefusal } from "./call.ts";

type Kind = "sessions" | "tokens" | "passkeys";

/** Give it a new `key` to read the list again. */
export function CredentialList({ kind }: { kind: Kind }): VNode {
  const [answer, askAgain] = useJson<Record<Kind, Credential[]>>(`/${kind}`);
  if (!answer?.ok) return <Unanswered answer={answer} onRetry={askAgain} />;
  return (
    <ul class="credentials">
      {answer.value[kind].map((credential) => (
        <Row key={credential.id} kind={kind} credential={credential} />
      ))}
    </ul>
  );
}

function Row({ kind, credential }: { kind: Kind; credential: Credential }): VNode {
  const { id, createdAt, usedAt, current } = credential;
  const label = credential.label || t("credentials.unknownDevice");
  const ending = useAction();
  // The row stays, so that the focus does, and a second tap cannot end the next one.
  const [hasEnded, setEnded] = useState(false);

  async function end(): Promise<void> {
    if (hasEnded) return;
    await call("DELETE", `/${kind}/${id}`).catch((error: unknown) => {
      if (!isRefusal(error, "not-found")) throw error;
    });
    setEnded(true);
  }

  const action = hasEnded ? t(`credentials.ended.${kind}`) : t(`credentials.end.${kind}`);
  const dates = { made: formatDate(createdAt, "day"), used: formatDate(usedAt, "day") };
  return (
    <li>
      <div>
        <strong>{hasEnded ? <s>{isolate(label)}</s> : isolate(label)}</strong>
        <p class="hint">{t("credentials.dates", dates)}</p>
        <Problem text={ending.problem} />
      </div>
      {current ? (
        <span class="badge">{t("credentials.current")}</span>
      ) : (
        <button
          class="danger"
          aria-label={t("credentials.action", { action, label: isolate(label) })}
          aria-busy={ending.busy}
          aria-disabled={hasEnded}
          onClick={() => ending.run(end)}
        >
          {action}
        </button>
      )}
    </li>
  );
}
