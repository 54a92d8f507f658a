/** A card on the home page that starts one kind of game. */
import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "../../ui/icon.tsx";

interface StartCardProps {
  icon: IconName;
  title: string;
  text: string;
  class?: string;
  children: ComponentChildren;
}

export function StartCard({
  icon,
  title,
  text,
  class: className = "",
  children,
}: StartCardProps): VNode {
  return (
    <section class={`card start-card ${className}`}>
      <header>
        <Icon name={icon} />
        <h2>{title}</h2>
        <p class="muted">{text}</p>
      </header>
      {children}
    </section>
  );
}
