/** Lengths of time, as people type and read them. */

const UNIT_SECONDS = { d: 86_400, h: 3600, min: 60, s: 1 };
/** Up to this, a clock is counted in seconds alone. */
const LONGEST_IN_SECONDS = 600;
const TYPED =
  /^(?:(\d+) ?d(?:ays?)? ?)?(?:(\d+) ?h(?:ours?)? ?)?(?:(\d+) ?m(?:in(?:ute)?s?)? ?)?(?:(\d+) ?s(?:ec(?:ond)?s?)?)?$/i;

/** The seconds in `2d`, `1d12h` or `90 s`; null for anything else, a number with no unit included. */
export function readDuration(typed: string): number | null {
  const counts: (string | undefined)[] | undefined = TYPED.exec(typed)?.slice(1);
  if (!counts || typed === "") return null;
  return Object.values(UNIT_SECONDS).reduce(
    (sum, unit, at) => sum + unit * Number(counts[at] ?? 0),
    0,
  );
}

/** Exact, such as `1 d 12 h`. */
export function describeDuration(seconds: number): string {
  if (seconds <= LONGEST_IN_SECONDS) return `${seconds} s`;
  let rest = seconds;
  const parts = Object.entries(UNIT_SECONDS).flatMap(([name, unit]) => {
    const count = Math.floor(rest / unit);
    rest %= unit;
    return count > 0 ? `${count} ${name}` : [];
  });
  return parts.join(" ");
}

/** Rounded down, to hours from a day on, and otherwise to minutes. */
export function describeTimeLeft(seconds: number): string {
  if (seconds <= LONGEST_IN_SECONDS) return describeDuration(seconds);
  const step = seconds >= UNIT_SECONDS.d ? UNIT_SECONDS.h : UNIT_SECONDS.min;
  return describeDuration(seconds - (seconds % step));
}
