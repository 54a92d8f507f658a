/** Passing the device between two players: the button that hides a fleet, and the screen between. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Seat, View } from "../../../sdk/index.ts";
import { useTitle } from "../../components/use-title.ts";
import { t, withoutBidiControls } from "../../i18n/format.ts";
import { isolatedName } from "../../i18n/names.ts";
import { titleOfRules } from "../../i18n/rules.ts";
import { Icon } from "../../ui/icon.tsx";

/** Longer than a slow double tap, and shorter than it takes to pass a phone. */
const IGNORE_PRESSES_MS = 700;

interface NextPlayer {
  view: View;
  seat: Seat;
}

export function PassButton({ view, seat, onPass }: NextPlayer & { onPass: () => void }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const isArmed = useArmed();
  // By then the shot's result has been announced.
  useEffect(() => {
    if (isArmed) button.current?.focus({ preventScroll: true });
  }, [isArmed]);
  return (
    <div class="pass-bar">
      <button
        ref={button}
        class="primary"
        aria-disabled={!isArmed}
        onClick={() => isArmed && onPass()}
      >
        {t("local.pass", { name: isolatedName(view, seat) })}
        <Icon name="next" />
      </button>
    </div>
  );
}

interface HandOverProps extends NextPlayer {
  onTake: () => void;
  children: ComponentChildren;
}

export function HandOver({ view, seat, onTake, children }: HandOverProps): VNode {
  const isArmed = useArmed();
  const name = isolatedName(view, seat);
  const title = t("local.handOver", { name });
  useTitle(withoutBidiControls(title));
  const heading = useRef<HTMLHeadingElement>(null);
  // Not the button, which a key that is still held would press.
  useLayoutEffect(() => {
    heading.current?.focus();
    scrollTo(0, 0);
  }, []);
  const task = view.phase === "placing" ? "place" : view.rules.mode;
  return (
    <section class="card narrow hand-over">
      <Icon name="shield" />
      <p class="label">{titleOfRules(view.rules)}</p>
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      <p class="muted">{t("local.handOverText", { task, name })}</p>
      <button class="primary" aria-disabled={!isArmed} onClick={() => isArmed && onTake()}>
        {t("local.take", { name })}
      </button>
      {children}
    </section>
  );
}

/** False at first, so that the press which brought a button cannot go on to press it. */
function useArmed(): boolean {
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), IGNORE_PRESSES_MS);
    return () => clearTimeout(timer);
  }, []);
  return isArmed;
}
