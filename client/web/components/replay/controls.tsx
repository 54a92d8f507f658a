/** The slider, buttons and keys that move a replay's position. */
import "./controls.css";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t, joinSentences } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import { paceOf } from "./timeline.ts";

interface ControlsProps {
  position: number;
  last: number;
  /** Of the shot at this position. */
  description: string;
  /** Told to a screen reader after the description. */
  comment?: string;
  onSeek: (position: number) => void;
}

/** These have their own use for the arrow keys. */
const KEY_OWNERS = "input, textarea, select, dialog";
const BOARD = '[role="grid"]';

export function Controls({ position, last, description, comment, onSeek }: ControlsProps): VNode {
  const [isPlaying, setPlaying] = useState(false);
  const [isOnSlider, setOnSlider] = useState(false);
  const slider = useRef<HTMLInputElement>(null);
  // A board keeps the arrow keys for someone who tabs to it, but a click only happens to focus it.
  const wasBoardClicked = useRef(false);
  const count = t("replay.count", { position, last });

  function seek(target: number): void {
    setPlaying(false);
    onSeek(Math.max(0, Math.min(target, last)));
  }

  function togglePlay(): void {
    if (!isPlaying) onSeek(position === last ? 0 : position + 1);
    setPlaying(!isPlaying);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (key === "Tab") wasBoardClicked.current = false;
    if (altKey || ctrlKey || metaKey || shiftKey || !(target instanceof Element)) return;
    if (target !== slider.current && target.closest(KEY_OWNERS)) return;
    if (target.closest(BOARD) && !wasBoardClicked.current) return;
    const goal = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: last }[key];
    if (goal !== undefined) seek(goal);
    else if (key === " " && !target.closest("button, summary")) togglePlay();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onPointerDown({ target }: PointerEvent): void {
    wasBoardClicked.current = target instanceof Element && target.closest(BOARD) !== null;
  }

  useLayoutEffect(() => {
    slider.current?.focus({ preventScroll: true });
    // On a phone the controls and a whole board fit only once the result has scrolled away.
    if (matchMedia("(width < 60rem)").matches) slider.current?.closest(".replay")?.scrollIntoView();
  }, []);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("keydown", onKeyDown, options);
    addEventListener("pointerdown", onPointerDown, options);
    return () => listening.abort();
  });

  // Each step is timed from the last one's drawing, so a slow device never falls behind.
  useEffect(() => {
    if (position === last) setPlaying(false);
    if (position === last || !isPlaying) return;
    const { stepMs, stride } = paceOf(last);
    const timer = setTimeout(() => onSeek(Math.min(position + stride, last)), stepMs);
    return () => clearTimeout(timer);
  }, [isPlaying, position, last]);

  const step = (
    icon: "first" | "previous" | "next" | "last",
    label: string,
    goal: number,
  ): VNode => (
    <button
      class="quiet"
      aria-label={label}
      title={label}
      aria-disabled={Math.max(0, Math.min(goal, last)) === position}
      onClick={() => seek(goal)}
    >
      <Icon name={icon} />
    </button>
  );

  return (
    <div class="replay" role="group" aria-label={t("replay.controls")}>
      <div class="replay-buttons">
        {step("first", t("replay.first"), 0)}
        {step("previous", t("replay.previous"), position - 1)}
        <button aria-label={isPlaying ? t("replay.pause") : t("replay.play")} onClick={togglePlay}>
          <Icon name={isPlaying ? "pause" : "play"} />
        </button>
        {step("next", t("replay.next"), position + 1)}
        {step("last", t("replay.last"), last)}
      </div>
      <input
        ref={slider}
        type="range"
        max={last}
        value={position}
        aria-label={t("replay.position")}
        aria-valuetext={joinSentences(
          t("replay.spokenCount", { position, last }),
          description,
          comment,
        )}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        onFocus={() => setOnSlider(true)}
        onBlur={() => setOnSlider(false)}
      />
      {/* A screen reader announces the slider's own value, and playback is too fast to read out. */}
      <p class="replay-words" aria-live={isOnSlider || isPlaying ? "off" : "polite"} aria-atomic>
        <span class="label">{count}</span>{" "}
        <span>
          {description}
          {comment && <span class="visually-hidden"> {comment}</span>}
        </span>
      </p>
    </div>
  );
}
