/** Shows a phrase, with the players' own text isolated from the direction of ours. */
import type { VNode } from "preact";
import type { Phrase } from "./game-wording.ts";

export function Words({ phrase }: { phrase: Phrase }): VNode {
  return <>{phrase.map((part) => (typeof part === "string" ? part : <bdi>{part.quoted}</bdi>))}</>;
}
