/** One of the three main ways to start a game: a large button, and the choices that it uses. */
import "./start-card.css";
import { cloneElement, type ComponentChildren, type VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import { Icon, type IconName } from "../../ui/icon.tsx";
import { isUnreachable } from "./reachability.ts";

interface StartCardProps {
  opponent: "computer" | "friend" | "stranger";
  icon: IconName;
  title: string;
  button: VNode;
  /** The choices in a few words, since a narrow screen folds them away. */
  summary: string;
  choices: ComponentChildren;
  /** Never folded away, apart from a room's options. */
  children: ComponentChildren;
}

export function StartCard(props: StartCardProps): VNode {
  const { opponent, icon, title, button, summary, choices, children } = props;
  const summaryId = useId();
  const [isOpen, setOpen] = useState(false);
  const isOff = opponent !== "computer" && isUnreachable.value;
  return (
    <section class="card start-card" data-open={isOpen}>
      <h2 class="visually-hidden">{title}</h2>
      <div class="start-buttons">
        <div class="start-button">
          <Icon name={icon} />
          {cloneElement(isOff ? disabled(button) : button, { "aria-describedby": summaryId })}
          <small id={summaryId}>{isOff ? t("home.needsConnection") : summary}</small>
          <Icon name="next" />
        </div>
        <button
          aria-label={t("start.choices", { opponent })}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="settings" />
        </button>
      </div>
      <div class="start-choices">{choices}</div>
      {children}
    </section>
  );
}

/** The same button, which keeps the focus but does nothing. */
export function disabled(button: VNode): VNode {
  return cloneElement(button, { "aria-disabled": true, onClick: undefined });
}
