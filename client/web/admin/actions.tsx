/** The buttons for what a moderator can do, each with what its dialog says of it. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import {
  ADDRESS_WARNING,
  type Sanction,
  type Target,
} from "../../../shared/protocol/moderation.ts";
import { api } from "./server.ts";

export interface Action {
  /** On its button, and on the dialog's. */
  verb: string;
  /** Whom or what it is about. */
  about: string | null;
  effect: string;
  warning?: string;
  /** The choices of length in hours, the usual one first. Null is for good. */
  lengths?: (number | null)[];
  isReasonShown?: boolean;
  run(reason: string, hours: number | undefined): Promise<unknown>;
}

export const pendingAction = signal<Action | null>(null);

const LENGTHS = [24, 1, 7 * 24, 30 * 24, null];
const GUEST_WARNING =
  "A guest is only a secret in a browser. This holds for its present games and for quick matches, but they can start a new game or clear the browser's storage.";

export function ActionButton({ action }: { action: Action }): VNode {
  return (
    <button aria-haspopup="dialog" onClick={() => (pendingAction.value = action)}>
      {action.verb}
    </button>
  );
}

interface PlayerActionsProps {
  target: Target;
  name: string | null;
  isAccount: boolean;
}

export function PlayerActions({ target, name: about, isAccount }: PlayerActionsProps): VNode {
  const warning = isAccount ? undefined : GUEST_WARNING;
  const actions: (Action | false)[] = [
    about !== null && {
      ...{ verb: "Remove name", about, warning, isReasonShown: isAccount },
      effect:
        "The name is no longer shown in any room, list or tournament. They can go on playing.",
      run: (reason) => api.removeName({ ...target, reason }),
    },
    {
      ...{ verb: "Mute", about, warning, lengths: LENGTHS, isReasonShown: true },
      effect: "They cannot write in any chat.",
      run: (reason, hours) => api.mute({ ...target, reason, hours }),
    },
    {
      ...{ verb: "Ban", about, warning, lengths: LENGTHS, isReasonShown: true },
      effect: "They are disconnected at once, and cannot connect or sign in.",
      run: (reason, hours) => api.ban({ ...target, reason, hours }),
    },
    {
      ...{
        verb: "Ban address",
        about,
        warning: ADDRESS_WARNING,
        lengths: [1, 6, 24, 48],
        isReasonShown: true,
      },
      effect: "It is the address from which they last connected. Accounts there can still play.",
      run: (reason, hours = 1) => api.banAddress({ ...target, reason, hours }),
    },
    isAccount && {
      ...{ verb: "Void rated games", about },
      effect:
        "Opponents get back the points that they lost. This account gives up those that it won, and leaves the leaderboards.",
      run: (reason) => api.voidGames({ ...target, reason }),
    },
  ];
  return (
    <>{actions.map((action) => action && <ActionButton key={action.verb} action={action} />)}</>
  );
}

export function CloseButton({ kind, code }: { kind: "room" | "tournament"; code: string }): VNode {
  const action: Action = {
    verb: `Close ${kind}`,
    about: code,
    effect: `It ends now, and nobody can see it. Undoing shows it again, but it stays ended.`,
    run: (reason) =>
      api.close(kind === "room" ? { room: code, reason } : { tournament: code, reason }),
  };
  return <ActionButton action={action} />;
}

export function UndoButton({ sanction: { id, kind, label } }: { sanction: Sanction }): VNode {
  const action: Action = {
    verb: "Undo",
    about: label,
    effect: `The ${kind.replace("-", " ")} ends at once.`,
    run: (reason) => api.undo(id, reason),
  };
  return <ActionButton action={action} />;
}
