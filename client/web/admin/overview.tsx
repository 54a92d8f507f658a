/** The service at a glance, across all nodes, and the announcement to everyone. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import {
  MODERATION_LIMITS,
  type NodeStatus,
  type ServiceStatus,
} from "../../../shared/protocol/moderation.ts";
import { formatTime, Loaded, Table } from "./parts.tsx";
import { api, explain, lastDone, useReading } from "./server.ts";

export function Overview(): VNode {
  const status = useReading("status", () => api.status());
  return (
    <>
      <Loaded reading={status}>{(value) => <Status {...value} />}</Loaded>
      <Announce />
    </>
  );
}

function Status({ nodes, backlog, openReports }: ServiceStatus): VNode {
  const sum = (read: (node: NodeStatus) => number): number =>
    nodes.reduce((all, node) => all + read(node), 0);
  const figures = {
    Nodes: nodes.length,
    Connections: sum((node) => node.connections),
    "Rooms held": sum((node) => node.rooms),
    Spectators: sum((node) => node.spectators),
    "Jobs due": backlog.reduce((all, { count }) => all + count, 0),
    "Open reports": openReports,
  };
  return (
    <>
      <dl class="admin-figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name} class="card">
            <dt class="label">{name}</dt>
            <dd>{figure.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <section class="card stack">
        <h2>Nodes</h2>
        <Table
          label="Nodes"
          columns={["Node", "Started", "Connections", "Rooms held", "Spectators"]}
          rows={nodes.map(({ id, host, isDraining, startedAt, connections, rooms, spectators }) => {
            return [
              id,
              isDraining ? `${host}, draining` : host,
              formatTime(startedAt),
              connections,
              rooms,
              spectators,
            ];
          })}
          empty="No node answers."
        />
        <p class="muted">
          A room counts on each node that holds it. A node that is slow to answer is left out.
        </p>
      </section>
      <section class="card stack">
        <h2>Jobs that are due</h2>
        <Table
          label="Jobs"
          columns={["Kind", "Count", "The oldest is due since"]}
          rows={backlog.map(({ kind, count, oldestDueAt }) => [
            kind,
            kind,
            count,
            formatTime(oldestDueAt),
          ])}
          empty="None is waiting."
        />
      </section>
    </>
  );
}

function Announce(): VNode {
  const problem = useSignal<string | null>(null);
  async function submit(form: HTMLFormElement): Promise<void> {
    const { text = "", minutes } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    try {
      await api.announce({ text: text.trim(), minutes: Number(minutes) });
      form.reset();
      problem.value = null;
      lastDone.value =
        "Done: everyone is shown the notice. To take it back, undo it under In force.";
    } catch (error) {
      problem.value = explain(error);
    }
  }
  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      <h2>A notice to everyone</h2>
      <div class="admin-fields">
        <label>
          <span class="label">Text</span>
          <input
            name="text"
            required
            autocomplete="off"
            maxLength={MODERATION_LIMITS.reasonCharacters}
          />
        </label>
        <label>
          <span class="label">Minutes</span>
          <input
            name="minutes"
            type="number"
            required
            min={1}
            max={MODERATION_LIMITS.announcementMinutes}
            defaultValue="30"
          />
        </label>
        <button class="primary">Post</button>
      </div>
      {problem.value !== null && (
        <p class="problem" role="alert">
          {problem.value}
        </p>
      )}
    </form>
  );
}
