/** What the cards that open a room share: its options, and the buttons that open it. */
import type { ComponentChildren, VNode } from "preact";
import { useLocation } from "preact-iso";
import { useRef, useState } from "preact/hooks";
import type { Preset } from "../../../../shared/game/rules.ts";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import type { BotLevel } from "../../../../shared/protocol/view.ts";
import type { Seat } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { joinSentences, t } from "../../i18n/format.ts";
import { describeClock, describeRules } from "../../i18n/rules.ts";
import { localPath, NEW_GAME } from "../../state/local-games.ts";
import { createRoomPromptly } from "../../state/prompt-room.ts";
import { createRoom } from "../../state/session.ts";
import { wantsRated } from "./game-choices.tsx";
import { Options } from "./options.tsx";
import { formOf, isRatable, readForm, type RoomForm } from "../../components/room-form.ts";

export interface NewRoom {
  form: RoomForm;
  setForm: (form: RoomForm) => void;
  /** Null while the options cannot be played. */
  summary: string | null;
  /** Whether the options allow a rated game. */
  isRatable: boolean;
  createButton: (label: string, seat: Seat, className?: string) => VNode;
  footer: ComponentChildren;
}

interface Opposition {
  opponent?: BotLevel;
  /** The name of the player to challenge. */
  challenge?: string;
  mayBeRated?: boolean;
}

export function useNewRoom(
  preset: Preset,
  { opponent, challenge, mayBeRated = false }: Opposition = {},
): NewRoom {
  const { route } = useLocation();
  const [form, setForm] = useState(() => formOf(preset));
  const opening = useAction();
  const footer = useRef<HTMLDivElement>(null);
  const parsed = readForm(form, mayBeRated && wantsRated("invitation"));

  const options = parsed.ok ? parsed.value : null;
  // These are said below the choices, which would otherwise move as they are made.
  const hasTerms = form.slowSeconds !== null || options?.rated === true;

  function open(seat: Seat): void {
    if (!parsed.ok) {
      footer.current?.querySelector("details")?.setAttribute("open", "");
      footer.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
      return;
    }
    opening.run(async () => {
      const request = { ...parsed.value, seat, opponent, challenge, waitForBoth: !opponent };
      const room = await (opponent ? createRoomPromptly(request) : createRoom(request));
      // On a slow link the player may have gone elsewhere. The room is then in Your games.
      if (!footer.current) await room?.leave();
      else if (room) route(roomPath(room.code));
      else {
        route(localPath(NEW_GAME));
        history.replaceState(request, "");
      }
    });
  }

  return {
    form,
    setForm,
    summary:
      options && describeRules(hasTerms ? { ...options.rules, turnSeconds: null } : options.rules),
    isRatable: !parsed.ok || isRatable(parsed.value.rules),
    createButton: (label, seat, className) => (
      <button class={className} aria-disabled={opening.busy} onClick={() => open(seat)}>
        {label}
      </button>
    ),
    footer: (
      <div ref={footer}>
        <p class="muted new-room-terms">
          {hasTerms &&
            options?.rules.turnSeconds &&
            joinSentences(
              describeClock(options.rules.turnSeconds),
              options.rated && t("rated.note"),
            )}
        </p>
        <Problem text={opening.problem} />
        <Options form={form} parsed={parsed} onChange={setForm} hasComputer={Boolean(opponent)} />
      </div>
    ),
  };
}
