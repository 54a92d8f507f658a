/**
 * Repeats the screen's heading and the running clock at the top of what is in sight, whenever
 * scrolling, zooming or an on-screen keyboard has moved either away.
 */
import "./status-bar.css";
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isAwaited } from "../../../../shared/summary/due.ts";
import { Sentence } from "../../components/fleets/sentence.tsx";
import type { RoomProps } from "../../state/use-room.ts";
import { Countdown } from "./clock.tsx";

interface StatusBarProps extends RoomProps {
  /** Holds the heading and the clocks. */
  area: RefObject<HTMLElement | null>;
  /** Shown in the bar, which is the one place where it covers nothing else. */
  toast: VNode | null;
}

export function StatusBar({ room, view, area, toast }: StatusBarProps): VNode | null {
  const [heading, setHeading] = useState("");
  const [isNeeded, setNeeded] = useState(false);

  useLayoutEffect(() => {
    const [element, viewport] = [area.current, visualViewport];
    if (!element || !viewport) return;
    let frame = 0;
    const measure = (): void => {
      frame = 0;
      setHeading(element.querySelector("h1")?.textContent ?? "");
      const parts = [...element.querySelectorAll('h1, .players [role="timer"]')];
      setNeeded(parts.some((part) => !isInSight(part, viewport)));
      const bar = element.querySelector<HTMLElement>(".status-bar");
      if (bar) Object.assign(bar.style, placeIn(viewport));
    };
    const measureSoon = (): void => void (frame ||= requestAnimationFrame(measure));
    const listening = new AbortController();
    for (const source of [window, viewport]) {
      for (const type of ["scroll", "resize"]) {
        source.addEventListener(type, measureSoon, { signal: listening.signal });
      }
    }
    const changes = new MutationObserver(measureSoon);
    changes.observe(element, { subtree: true, childList: true });
    measureSoon();
    return () => {
      listening.abort();
      changes.disconnect();
      cancelAnimationFrame(frame);
    };
  }, []);

  if (!isNeeded && !toast) return null;
  return (
    <div class="status-bar" data-mine={isAwaited(view)}>
      <strong aria-hidden="true">
        <Sentence view={view} text={heading} />
      </strong>
      {toast}
      {view.deadline !== null && (
        <span aria-hidden="true">
          <Countdown room={room} deadline={view.deadline} />
        </span>
      )}
    </div>
  );
}

function isInSight(element: Element, viewport: VisualViewport): boolean {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const { offsetTop, offsetLeft, width, height } = viewport;
  const isAcross = left >= offsetLeft && right <= offsetLeft + width;
  return isAcross && top >= offsetTop && bottom <= offsetTop + height;
}

/** A fixed element keeps to the layout viewport, whose top an on-screen keyboard can push away. */
function placeIn({ offsetLeft, offsetTop, width, scale }: VisualViewport): object {
  return {
    width: `${width * scale}px`,
    transform: `translate(${offsetLeft}px, ${offsetTop}px) scale(${1 / scale})`,
  };
}
