/** One choice of a few, side by side. */
import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface ChoiceProps<Value> {
  label: string;
  options: readonly Value[];
  value: Value;
  onChange: (value: Value) => void;
  /** What an option shows. */
  children: (option: Value) => VNode | string;
}

export function Choice<Value extends string>(props: ChoiceProps<Value>): VNode {
  const { label, options, value, onChange, children } = props;
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {children(option)}
        </label>
      ))}
    </div>
  );
}
