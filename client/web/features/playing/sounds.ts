/** The game's sounds, made with Web Audio so that there is nothing to download. */
import { isShotEvent } from "../../../../shared/protocol/events.ts";
import { isMyTurn } from "../../../../shared/summary/due.ts";
import type { Room } from "../../../sdk/index.ts";
import { isHeard } from "../../state/muted-rooms.ts";
import { preferences } from "../../state/preferences.ts";
import { onLowClock } from "./low-clock.ts";

/** A tone, or filtered noise, that glides from one pitch to another as it fades. */
type Voice = [
  wave: OscillatorType | "noise",
  fromHz: number,
  toHz: number,
  seconds: number,
  volume: number,
  delaySeconds?: number,
];

const SOUNDS = {
  miss: [
    ["noise", 3200, 500, 0.35, 0.15],
    ["sine", 320, 620, 0.09, 0.08],
  ],
  hit: [
    ["noise", 1100, 90, 0.5, 0.45],
    ["sine", 130, 45, 0.35, 0.35],
  ],
  sunk: [
    ["noise", 1000, 50, 1.2, 0.5],
    ["triangle", 170, 35, 1.1, 0.3],
  ],
  turn: [
    ["sine", 880, 880, 0.7, 0.12, 0.3],
    ["sine", 1320, 1320, 0.5, 0.05, 0.3],
  ],
  low: [
    ["square", 990, 990, 0.08, 0.05],
    ["square", 990, 990, 0.08, 0.05, 0.16],
  ],
  chat: [["sine", 620, 740, 0.12, 0.08]],
  joined: [
    ["sine", 587, 587, 0.3, 0.12],
    ["sine", 880, 880, 0.5, 0.12, 0.14],
  ],
  ended: [
    ["triangle", 392, 392, 0.9, 0.12, 0.5],
    ["triangle", 587, 587, 1.1, 0.1, 0.7],
  ],
} satisfies Record<string, Voice[]>;

type Sound = keyof typeof SOUNDS;

/** The shots of a salvo arrive together, and their sounds must not add up. */
const REPEAT_SECONDS = 0.15;
const playedAt = new Map<Sound, number>();
let audio: AudioContext | undefined;

/** Plays a sound for a room's events while the preference is on. Returns a function that stops it. */
export function playRoomSounds(room: Room): () => void {
  let wasMyTurn = isMyTurn(room.view);
  const gestures = new AbortController();
  for (const gesture of ["click", "keydown"])
    addEventListener(gesture, wake, { signal: gestures.signal });
  const stops = [
    () => gestures.abort(),
    room.onEvent((event, view) => {
      if (isShotEvent(event) || event.type === "ended") play(event.type);
      if (event.type === "joined") play("joined");
      if (event.type === "chat" && event.seat !== view.you && isHeard(view, event)) play("chat");
    }),
    room.onView((view) => {
      if (isMyTurn(view) && !wasMyTurn) play("turn");
      wasMyTurn = isMyTurn(view);
    }),
    onLowClock(room, () => play("low")),
  ];
  // The click that opened the room counts, for a player who then waits in another tab.
  if ("userActivation" in navigator && navigator.userActivation.hasBeenActive) wake();
  return () => stops.forEach((stop) => stop());
}

/** Browsers start audio only after a gesture. */
function wake(): void {
  if (!preferences.value.sound || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  // A device with no working output simply stays silent.
  if (audio.state !== "running") audio.resume().catch(() => undefined);
}

function play(sound: Sound): void {
  if (!preferences.value.sound || audio?.state !== "running") return;
  if (audio.currentTime - (playedAt.get(sound) ?? -Infinity) < REPEAT_SECONDS) return;
  playedAt.set(sound, audio.currentTime);
  for (const voice of SOUNDS[sound]) playVoice(audio, voice);
}

function playVoice(context: AudioContext, voice: Voice): void {
  const [wave, fromHz, toHz, seconds, volume, delaySeconds = 0] = voice;
  const start = context.currentTime + delaySeconds;
  const end = start + seconds;
  const source =
    wave === "noise" ? noise(context, seconds) : new OscillatorNode(context, { type: wave });
  const shaped = source instanceof OscillatorNode ? source : new BiquadFilterNode(context);
  if (shaped !== source) source.connect(shaped);
  const fader = new GainNode(context, { gain: 0 });
  shaped.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, end);
  fader.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + 0.01)
    .exponentialRampToValueAtTime(0.001, end);
  shaped.connect(fader).connect(context.destination);
  source.start(start);
  source.stop(end);
}

function noise(context: AudioContext, seconds: number): AudioBufferSourceNode {
  const { sampleRate } = context;
  const samples = Float32Array.from({ length: seconds * sampleRate }, () => Math.random() * 2 - 1);
  const buffer = context.createBuffer(1, samples.length, sampleRate);
  buffer.copyToChannel(samples, 0);
  return new AudioBufferSourceNode(context, { buffer });
}
