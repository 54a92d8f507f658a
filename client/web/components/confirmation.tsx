/** A dialog that asks before a command which cannot be undone. */
import type { VNode } from "preact";
import { Dialog } from "./dialog.tsx";
import { Problem } from "./notices.tsx";
import { useAction } from "./use-action.ts";
import { t } from "../i18n/format.ts";

interface ConfirmationProps {
  question: string;
  effect: string;
  yes: string;
  no?: string;
  command: () => Promise<unknown>;
  onClose: () => void;
}

export function Confirmation({
  question,
  effect,
  yes,
  no = t("giveUp.no"),
  command,
  onClose,
}: ConfirmationProps): VNode {
  const action = useAction();
  return (
    <Dialog title={question} onClose={onClose}>
      <p>{effect}</p>
      <Problem text={action.problem} />
      <div class="row">
        <button autofocus onClick={onClose}>
          {no}
        </button>
        <button class="danger" aria-disabled={action.busy} onClick={() => action.run(command)}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
