/** What moderators have done: the sanctions that are in force, and the audit log. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { UndoButton } from "./actions.tsx";
import { formatEnd, formatTime, Loaded, Table, Words } from "./parts.tsx";
import { api, useReading } from "./server.ts";

export function Sanctions(): VNode {
  return (
    <Loaded reading={useReading("sanctions", () => api.sanctions())}>
      {(sanctions) => (
        <div class="card">
          <Table
            label="Sanctions"
            columns={["What", "Of", "Reason", "Since", "Length", "Action"]}
            rows={sanctions.map((sanction) => {
              const { id, kind, label, reason, createdAt, until } = sanction;
              const words = [<Words text={label} />, <Words text={reason} />];
              return [
                id,
                kind,
                ...words,
                formatTime(createdAt),
                formatEnd(until),
                <UndoButton sanction={sanction} />,
              ];
            })}
            empty="Nothing is in force."
          />
        </div>
      )}
    </Loaded>
  );
}

export function Audit(): VNode {
  const [after, setAfter] = useState<string>();
  return (
    <Loaded reading={useReading(after ?? "", () => api.audit(after))}>
      {({ entries, next }) => (
        <div class="card stack">
          <Table
            label="Audit log"
            columns={["When", "Who", "What", "Of", "Why"]}
            rows={entries.map(({ id, at, moderator, isFromShell, action, label, reason }) => {
              const who = isFromShell ? <i>The shell</i> : <Words text={moderator} />;
              return [
                id,
                formatTime(at),
                who,
                action,
                <Words text={label} />,
                <Words text={reason} />,
              ];
            })}
            empty="Nothing has been done."
          />
          <div class="row">
            {after && <button onClick={() => setAfter(undefined)}>Newest</button>}
            {next && <button onClick={() => setAfter(next)}>Older</button>}
          </div>
        </div>
      )}
    </Loaded>
  );
}
