/** Asks for an action's reason and length, and carries it out. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MODERATION_LIMITS } from "../../../shared/protocol/moderation.ts";
import { pendingAction, type Action } from "./actions.tsx";
import { Words } from "./parts.tsx";
import { actionCount, explain, lastDone } from "./server.ts";

export function ActionDialog(): VNode | null {
  return pendingAction.value && <Dialog action={pendingAction.value} />;
}

function Dialog({ action }: { action: Action }): VNode {
  const { verb, about, effect, warning, lengths, isReasonShown } = action;
  const dialog = useRef<HTMLDialogElement>(null);
  const [isBusy, problem] = [useSignal(false), useSignal<string | null>(null)];
  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function submit(form: HTMLFormElement): Promise<void> {
    if (isBusy.value) return;
    isBusy.value = true;
    const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
    try {
      await action.run(fields.reason?.trim() ?? "", Number(fields.hours) || undefined);
      lastDone.value = `Done: ${verb.toLowerCase()}.`;
      actionCount.value++;
      dialog.current?.close();
    } catch (error) {
      problem.value = explain(error);
    }
    isBusy.value = false;
  }

  return (
    <dialog
      ref={dialog}
      class="card"
      aria-labelledby="action"
      onClose={() => (pendingAction.value = null)}
    >
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <h2 id="action">
          {verb}: <Words text={about} />
        </h2>
        <p>{effect}</p>
        {warning && <p class="admin-warning">{warning}</p>}
        <label>
          <span class="label">
            {isReasonShown ? "Reason, which they are shown" : "Reason, for the audit log"}
          </span>
          <input
            name="reason"
            required
            autofocus
            autocomplete="off"
            maxLength={MODERATION_LIMITS.reasonCharacters}
          />
        </label>
        {lengths && (
          <label>
            <span class="label">Length</span>
            <select name="hours">
              {lengths.map((hours) => (
                <option key={hours} value={hours ?? ""}>
                  {describeLength(hours)}
                </option>
              ))}
            </select>
          </label>
        )}
        {problem.value !== null && (
          <p class="problem" role="alert">
            {problem.value}
          </p>
        )}
        <div class="row">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class="primary" aria-disabled={isBusy.value}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

function describeLength(hours: number | null): string {
  if (hours === null) return "For good";
  const [count, unit] = hours < 24 ? [hours, "hour"] : [hours / 24, "day"];
  return count.toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}
