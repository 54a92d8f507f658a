/** Turns Web Push on and off. The browser asks for its permission only when this is pressed. */
import "./push-control.css";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import { hasAccounts } from "../../state/account.ts";
import { wantsPush } from "../../state/notices.ts";
import { Problem } from "../notices.tsx";
import { describeRefusal } from "../refusals.ts";
import { canPush, turnPushOff, turnPushOn } from "./push.ts";

/** Nothing where push cannot work. */
export function PushControl(): VNode | null {
  const isStarting = useSignal(false);
  const problem = useSignal<string | null>(null);
  const hint = useId();
  if (!hasAccounts.value || !canPush()) return null;

  async function toggle(): Promise<void> {
    problem.value = null;
    if (wantsPush.value) return turnPushOff();
    isStarting.value = true;
    problem.value = await start().catch(() => t("push.failed"));
    isStarting.value = false;
  }

  return (
    <div class="push-control">
      <label>
        <input
          type="checkbox"
          checked={wantsPush.value || isStarting.value}
          aria-busy={isStarting.value}
          aria-describedby={hint}
          onClick={(event) => {
            if (isStarting.value) event.preventDefault();
            else void toggle();
          }}
        />
        {t("push.label")}
      </label>
      <p id={hint} class="muted">
        {t("push.hint")}
      </p>
      <Problem text={problem.value} />
    </div>
  );
}

/** Gives what went wrong, if anything. A prompt that was only closed is no problem. */
async function start(): Promise<string | null> {
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? t("push.blocked") : null;
  const started = await turnPushOn();
  return started.ok ? null : describeRefusal(started.error);
}
