/** Which addresses are the web app's. */
import { expect, test } from "vitest";
import { isPagePath } from "../../../shared/protocol/pages.ts";

test.each(["/", "/r/ABCD2345", "/r/ABCD2345/watch/", "/Rules", "/local/1", "/u/a.b%20c"])(
  "%s is a page",
  (path) => expect(isPagePath(path)).toBe(true),
);

test.each([
  ...["/api/rooms", "/socket.io/", "/healthz", "/readyz", "/admin", "/admin/rules", "/licenses.md"],
  ...["/r/ABCD2345/embed", "/r/ABCD2345/picture.png", "/t/ABCD2345/picture.png"],
  ...["/r", "/r/", "//", "/rules/more", "/rulesets", "/metrics"],
])("%s is the server's", (path) => expect(isPagePath(path)).toBe(false));
