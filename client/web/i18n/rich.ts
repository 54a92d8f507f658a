/** Formats a message that has tags, such as `<strong>`, as elements. */
import { h, type ComponentChildren, type VNode } from "preact";
import { formatMessage, type Arguments } from "./format.ts";
import type { MessageKey, Tags, Values } from "./message-types.ts";

type Tag = (content: ComponentChildren) => VNode;

const COMMON_TAGS = {
  strong: (content) => h("strong", null, content),
  em: (content) => h("em", null, content),
  kbd: (content) => h("kbd", null, content),
  span: (content) => h("span", null, content),
} satisfies Record<string, Tag>;

/** The caller gives a function for each tag that is not a common one. */
export function rich<Key extends MessageKey>(
  key: Key,
  ...[values]: Arguments<Values<Key> & Record<Exclude<Tags<Key>, keyof typeof COMMON_TAGS>, Tag>>
): VNode {
  const content = formatMessage(key, { ...COMMON_TAGS, ...values }) as ComponentChildren;
  // A page translator reorders the parts of a sentence, so a change replaces all of them.
  return h("x-message", { key: JSON.stringify([key, values]) }, content);
}
