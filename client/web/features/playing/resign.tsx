/** Gives the game up, after asking. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../components/dialog.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";

const RESIGNING = {
  button: "Resign",
  question: "Resign this game?",
  effect: "Your opponent wins, and the ships are revealed.",
  yes: "Yes, resign",
};

const CALLING_OFF = {
  button: "Call off the game",
  question: "Call this game off?",
  effect: "Nobody wins, and no fleet is revealed.",
  yes: "Yes, call it off",
};

export function Resign({ room, view }: RoomProps): VNode {
  const resigning = useAction();
  // The question lapses when firing begins, since the same answer would then lose the game.
  const [askedIn, setAskedIn] = useState<string | null>(null);
  const words = view.phase === "firing" ? RESIGNING : CALLING_OFF;
  const close = (): void => setAskedIn(null);

  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setAskedIn(view.phase)}>
        <Icon name="flag" />
        {words.button}
      </button>
      {askedIn === view.phase && (
        <Dialog title={words.question} onClose={close}>
          <p>{words.effect}</p>
          <Problem text={resigning.problem} />
          <div class="row">
            <button autofocus onClick={close}>
              Keep playing
            </button>
            <button
              class="danger"
              aria-disabled={resigning.busy}
              onClick={() => resigning.run(() => room.resign())}
            >
              {words.yes}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
