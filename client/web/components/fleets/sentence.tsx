/** A message in which a long name is cut short, so that the words after it stay in sight. */
import "./sentence.css";
import type { VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import { isolate, withoutBidiControls } from "../../i18n/format.ts";

/** A name of up to this length fits even in wide characters. */
const SHORT_NAME = 9;

export function Sentence({ view, text }: { view: View; text: string }): VNode {
  const name = view.seats
    .map((seat) => withoutBidiControls(seat?.name ?? ""))
    .filter((each) => each.length > SHORT_NAME)
    // With a number or a mark after it, a name is not isolated by itself.
    .flatMap((each) => [isolate(each), each])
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
