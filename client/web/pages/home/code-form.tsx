/** Goes to a room by its code or its link. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { Problem } from "../../components/notices.tsx";
import { pathOfEntry } from "../../state/routes.ts";
import { takeSecretFromAddress } from "../../state/tab.ts";

export function CodeForm(): VNode {
  const { route } = useLocation();
  const [entry, setEntry] = useState("");
  const [problem, setProblem] = useState<string | null>(null);

  function submit(event: Event): void {
    event.preventDefault();
    const path = pathOfEntry(entry);
    if (path) {
      route(path);
      takeSecretFromAddress();
    } else setProblem("A room code has 8 letters and digits, and no 0, 1, I, L or O.");
  }

  return (
    <form class="code-form" onSubmit={submit}>
      <label>
        <span class="label">Room code</span>
        <input
          value={entry}
          placeholder="Or link"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          aria-invalid={problem !== null}
          onInput={(event) => {
            setEntry(event.currentTarget.value);
            setProblem(null);
          }}
        />
      </label>
      <button aria-label="Go to the room">Go</button>
      <Problem text={problem} />
    </form>
  );
}
