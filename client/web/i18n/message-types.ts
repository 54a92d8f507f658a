/** The keys of the English catalogue, and the arguments of each message, read from its text. */
import type english from "./messages/en.ts";

export type MessageKey = keyof typeof english;

/** The values that a message needs. For a union of keys, those that any of them needs. */
export type Values<Key extends MessageKey> = {
  [Argument in ArgumentsOf<(typeof english)[Key]> as Argument[0]]: Argument[1];
};

/** The names of a message's tags. */
export type Tags<Key extends MessageKey> = TagsOf<(typeof english)[Key]>;

/** In ICU every brace switches between text and an argument, so the nesting need not be parsed. */
type ArgumentsOf<Message, InText = true> = Message extends `${infer Before}{${infer Rest}`
  ? AfterClosingBraces<Before, InText> extends true
    ? ArgumentAt<Rest> | ArgumentsOf<Rest, false>
    : ArgumentsOf<Rest>
  : never;

type AfterClosingBraces<Text, InText> = Text extends `${string}}${infer Rest}`
  ? AfterClosingBraces<Rest, InText extends true ? false : true>
  : InText;

/** A plain argument takes only a string, so that no number escapes `Intl`. */
type ArgumentAt<Text> = Text extends `${infer Head}}${string}`
  ? Head extends `${infer Name}, ${infer Kind}`
    ? [Name, Kind extends `select,${string}` ? string | boolean : number]
    : [Head, string]
  : never;

type TagsOf<Message> = Message extends `${string}</${infer Name}>${infer Rest}`
  ? Name | TagsOf<Rest>
  : never;
