/** What a player can say to a stranger, and the way to more. */
import "./phrases.css";
import type { VNode } from "preact";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { SET_PHRASES, type SetPhrase } from "../../../../shared/protocol/safety.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { wantsFreeChat } from "../../state/set-phrases.ts";
import type { RoomProps } from "../../state/use-room.ts";

const OFFERED: SetPhrase[] = ["hello", "goodLuck", "niceShot", "thanks", "goodGame"];

export function Phrases({ room, view }: RoomProps): VNode {
  const action = useAction();
  const you = view.you ?? 0;
  const [hasAsked, isAsked] = [wantsFreeChat(view, you), wantsFreeChat(view, opponentOf(you))];
  const say = (phrase: SetPhrase): void => action.run(() => room.chat(SET_PHRASES[phrase]));
  return (
    <div class="chat-phrases" role="group" aria-label={t("phrases.title")}>
      {OFFERED.map((phrase) => (
        <button key={phrase} onClick={() => say(phrase)}>
          {t(`phrase.${phrase}`)}
        </button>
      ))}
      <button
        class={isAsked ? "primary" : "quiet"}
        aria-disabled={hasAsked}
        onClick={() => hasAsked || say("chatFreely")}
      >
        {t("phrases.more", { state: hasAsked ? "waiting" : isAsked ? "asked" : "none" })}
      </button>
      <Problem text={action.problem} />
    </div>
  );
}
