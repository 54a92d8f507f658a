/** The queue of reports, each with its evidence and what can be done about it. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { cellName } from "../../../shared/game/cell.ts";
import type { Evidence, Report } from "../../../shared/protocol/moderation.ts";
import { ActionButton, CloseButton, PlayerActions, type Action } from "./actions.tsx";
import { formatTime, Loaded, SearchLink, Words } from "./parts.tsx";
import { api, useReading } from "./server.ts";

const KINDS = { name: "Name", chat: "Chat", game: "Game" };
const STATUSES = { open: "Open", resolved: "Resolved" } as const;

export function Reports(): VNode {
  const [status, setStatus] = useState<keyof typeof STATUSES>("open");
  const reports = useReading(status, () => api.reports(status));
  return (
    <>
      <div class="segmented admin-filter" role="group" aria-label="Status">
        {(["open", "resolved"] as const).map((each) => (
          <button key={each} aria-pressed={each === status} onClick={() => setStatus(each)}>
            {STATUSES[each]}
          </button>
        ))}
      </div>
      <Loaded reading={reports}>
        {(all) =>
          all.length === 0 ? (
            <p class="muted">There are none.</p>
          ) : (
            all.map((each) => <ReportCard key={each.id} report={each} />)
          )
        }
      </Loaded>
    </>
  );
}

function ReportCard({ report }: { report: Report }): VNode {
  const { id, kind, name, account, room, tournament, evidence, count, notes, createdAt } = report;
  const isTitle = evidence.title !== undefined;
  const resolve: Action = {
    verb: "Resolve",
    about: evidence.title ?? name,
    effect: "The report leaves the queue. This does nothing to the player.",
    run: (reason) => api.resolveReport(id, reason),
  };
  return (
    <article class="card stack">
      <header>
        <h2>
          {isTitle ? "Title" : KINDS[kind]}: <Words text={evidence.title ?? name} />
        </h2>
        <p class="muted">
          {account ? "An account" : "A guest"}, reported by {count} since {formatTime(createdAt)}
          {room && (
            <>
              , in room <SearchLink text={room} />
            </>
          )}
          {tournament && (
            <>
              , in tournament <SearchLink text={tournament} />
            </>
          )}
          .
        </p>
      </header>
      {notes.map((note, index) => (
        <p key={index}>
          <span class="label">Note</span> <Words text={note} />
        </p>
      ))}
      {evidence.chat && evidence.chat.length > 0 && <Chat lines={evidence.chat} />}
      {evidence.game && <Game {...evidence.game} />}
      <div class="row">
        <PlayerActions target={{ report: id }} name={name} isAccount={account !== null} />
        {room && <CloseButton kind="room" code={room} />}
        {isTitle && tournament && <CloseButton kind="tournament" code={tournament} />}
        {report.isOpen && <ActionButton action={resolve} />}
      </div>
    </article>
  );
}

function Chat({ lines }: { lines: NonNullable<Evidence["chat"]> }): VNode {
  return (
    <ol class="admin-chat" aria-label="Chat">
      {lines.map(({ seq, text, isAccused, isReported }) => (
        <li key={seq} data-reported={isReported}>
          <span class="label">
            {isReported ? "Reported line" : isAccused ? "This player" : "Opponent"}
          </span>
          <Words text={text} />
        </li>
      ))}
    </ol>
  );
}

function Game({
  rules,
  rated,
  phase,
  reason,
  accusedWon,
  shots,
}: NonNullable<Evidence["game"]>): VNode {
  const hits = shots.filter(({ result }) => result !== "miss").length;
  const outcome =
    phase === "ended"
      ? `${accusedWon ? "They won" : "They did not win"} (${reason}).`
      : "It had not ended.";
  return (
    <div>
      <p>
        {rated ? "A rated" : "An unrated"} {rules.mode}, {rules.size} wide. {outcome} They hit with{" "}
        {hits} of {shots.length} shots.
      </p>
      <ol class="admin-shots" aria-label="Their shots">
        {shots.map((shot, index) => (
          <li key={index} data-result={shot.result}>
            {cellName(shot, rules.size)}
            {shot.result !== "miss" && ` ${shot.result}`}
          </li>
        ))}
      </ol>
    </div>
  );
}
