/** The pieces that the console's pages share. */
import type { ComponentChildren, VNode } from "preact";
import type { Reading } from "./server.ts";

export function Loaded<T>({
  reading,
  children,
}: {
  reading: Reading<T>;
  children: (value: T) => ComponentChildren;
}): VNode {
  const { value, problem } = reading;
  return (
    <>
      {problem !== null && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {value === null ? problem === null && <p class="muted">Loading…</p> : children(value)}
    </>
  );
}

interface TableProps {
  label: string;
  columns: string[];
  /** Each row's key, and then its cells. */
  rows: [string, ...ComponentChildren[]][];
  empty: string;
}

export function Table({ label, columns, rows, empty }: TableProps): VNode {
  if (rows.length === 0) return <p class="muted">{empty}</p>;
  return (
    <div class="admin-table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([key, ...cells]) => (
            <tr key={key}>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A person's own words, which cannot reorder or cover what is around them. */
export function Words({ text }: { text: string | null }): VNode {
  return text === null ? <i class="muted">No name</i> : <bdi class="admin-words">{text}</bdi>;
}

export function SearchLink({ text }: { text: string }): VNode {
  return <a href={`#search=${encodeURIComponent(text)}`}>{text}</a>;
}

export function formatTime(at: number): string {
  return new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export function formatEnd(until: number | null): string {
  return until === null ? "For good" : `Until ${formatTime(until)}`;
}
