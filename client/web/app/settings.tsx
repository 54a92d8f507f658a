/** The header's button for the player's settings, and the dialog that it opens. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../components/dialog.tsx";
import { preferences, setPreferences, type Preferences } from "../state/preferences.ts";
import { Icon } from "../ui/icon.tsx";

export function Settings(): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        class="quiet"
        aria-label="Settings"
        title="Settings"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Icon name="settings" />
      </button>
      {open && (
        <Dialog title="Settings" onClose={() => setOpen(false)}>
          <Choice
            legend="Theme"
            name="theme"
            options={[
              ["system", "System"],
              ["light", "Light"],
              ["dark", "Dark"],
            ]}
          />
          <Choice
            legend="Coordinates"
            name="coordinates"
            options={[
              ["letters", "Letters: D3"],
              ["numbers", "Numbers: 2, 3"],
            ]}
            hint="Numbers give the row and column from 0, as fleet files do. Boards wider than 26 always use them."
          />
          <Choice
            legend="Sound"
            name="sound"
            options={[
              [false, "Off"],
              [true, "On"],
            ]}
          />
        </Dialog>
      )}
    </>
  );
}

interface ChoiceProps<Name extends keyof Preferences> {
  legend: string;
  name: Name;
  options: [value: Preferences[Name], text: string][];
  hint?: string;
}

function Choice<Name extends keyof Preferences>(props: ChoiceProps<Name>): VNode {
  const { legend, name, options, hint } = props;
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="segmented">
        {options.map(([value, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={preferences.value[name] === value}
              onChange={() => setPreferences({ [name]: value })}
            />
            {text}
          </label>
        ))}
      </div>
      {hint && <p class="settings-hint muted">{hint}</p>}
    </fieldset>
  );
}
