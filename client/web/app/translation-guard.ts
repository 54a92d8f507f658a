/**
 * Keeps the page working under a browser's own translation, which replaces each text node with
 * `<font>` elements. Preact would go on updating the detached nodes, and leave the stale
 * translations on the page. So no text node is ever updated or removed alone: each text gets an
 * element of its own, which is replaced whole when the text changes.
 */
import { Fragment, h, options, type ComponentChildren, type VNode } from "preact";

const WRAPPER = "x-text";

/** These can hold no other element, so they are replaced themselves. */
const TEXT_ONLY = new Set<unknown>(["option", "text"]);

/** Call it before anything is rendered. */
export function guardAgainstTranslation(): void {
  const previous = options.vnode?.bind(options);
  options.vnode = (vnode) => {
    const { type, props } = vnode;
    if (TEXT_ONLY.has(type)) vnode.key = JSON.stringify([vnode.key, props.children]);
    else if ((typeof type === "string" && type !== WRAPPER) || type === Fragment) {
      if ("children" in props) props.children = wrapTexts(props.children);
    }
    previous?.(vnode);
  };
}

function wrapTexts(children: ComponentChildren): ComponentChildren {
  if (Array.isArray(children)) return children.map(wrapTexts);
  // White space is never translated, and an element around it would be an item of a flex box.
  const isText =
    typeof children === "number" || (typeof children === "string" && children.trim() !== "");
  return isText ? h(Text, { text: String(children) }) : children;
}

/** The key is inside a component, so that two equal texts side by side do not share it. */
function Text({ text }: { text: string }): VNode {
  return h(WRAPPER, { key: text }, text);
}
