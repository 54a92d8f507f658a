/** The card of each step between opening a link and entering its room. */
import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";

interface EntryCardProps {
  icon: ComponentProps<typeof Icon>["name"];
  /** A few words above the title. */
  caption: string;
  title: string;
  children: ComponentChildren;
}

export function EntryCard({ icon, caption, title, children }: EntryCardProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // Whatever led here has left the page, and has taken the focus with it.
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="card narrow entry-card">
      <header>
        <span class="entry-card-emblem">
          <Icon name={icon} />
        </span>
        <p class="label">{caption}</p>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
      </header>
      {children}
    </section>
  );
}
