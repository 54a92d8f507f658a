/** Reports a room's player: their name, a line that they wrote, or their play. An opponent can be blocked too. */
import type { VNode } from "preact";
import { SEATS, type Seat } from "../../../../shared/game/seat.ts";
import { isRace } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { chatText } from "../../components/chat-text.ts";
import { Dialog } from "../../components/dialog.tsx";
import { SeatName } from "../../components/player-name.tsx";
import { BlockToggle, ReportChoice } from "../../components/report.tsx";
import { isolate, t } from "../../i18n/format.ts";
import { isLineShown } from "../../state/set-phrases.ts";

export function ReportDialog({ view, onClose }: { view: View; onClose: () => void }): VNode {
  const others = SEATS.filter(
    (seat) => seat !== view.you && view.seats[seat]?.bot === null && !(isRace(view) && seat === 0),
  );
  return (
    <Dialog title={t("report.title")} onClose={onClose}>
      <p class="muted">{t("report.lead")}</p>
      {others.map((seat) => (
        <Choices key={seat} view={view} seat={seat} />
      ))}
    </Dialog>
  );
}

function Choices({ view, seat }: { view: View; seat: Seat }): VNode {
  const player = { room: view.room, seat };
  const lines = view.chat.filter((line) => line.seat === seat && isLineShown(view, line));
  return (
    <>
      <section class="report-choices">
        <h3>
          <SeatName room={view} seat={seat} link="none" />
        </h3>
        {view.seats[seat]?.name && (
          <ReportChoice report={{ ...player, kind: "name" }}>{t("report.name")}</ReportChoice>
        )}
        <ReportChoice report={{ ...player, kind: "game" }}>{t("report.game")}</ReportChoice>
        {lines.toReversed().map(({ seq, text }) => (
          <ReportChoice key={seq} report={{ ...player, kind: "chat", seq }}>
            {t("report.line", { text: isolate(chatText(text)) })}
          </ReportChoice>
        ))}
      </section>
      {view.you !== null && <BlockToggle player={player} />}
    </>
  );
}
