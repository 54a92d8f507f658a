/** A message in which a long name is cut short, so that the words after it stay in sight. */
import "./sentence.css";
import type { VNode } from "preact";
import { SEATS } from "../../../../shared/game/seat.ts";
import type { View } from "../../../sdk/index.ts";
import { isolatedName } from "../../i18n/names.ts";

/** A name of up to this length fits even in wide characters. */
const SHORT_NAME = 9;

export function Sentence({ view, text }: { view: View; text: string }): VNode {
  const name = SEATS.filter((seat) => (view.seats[seat]?.name?.length ?? 0) > SHORT_NAME)
    .map((seat) => isolatedName(view, seat))
    .sort((a, b) => b.length - a.length)
    .find((long) => text.includes(long));
  if (name === undefined) return <>{text}</>;
  const at = text.indexOf(name);
  return (
    <>
      <Sentence view={view} text={text.slice(0, at)} />
      <span class="long-name">{name}</span>
      <Sentence view={view} text={text.slice(at + name.length)} />
    </>
  );
}
