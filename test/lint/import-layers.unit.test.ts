import { ESLint } from "eslint";
import ts from "typescript-eslint";
import { expect, test } from "vitest";
import { importLayers } from "../../eslint.layers.js";

const eslint = new ESLint({
  overrideConfigFile: true,
  overrideConfig: [{ languageOptions: { parser: ts.parser } }, importLayers],
});

test.each([
  ["server/sockets/new.ts", "../rooms/play.ts", true],
  ["server/rooms/new.ts", "../matchmaking/quick-match.ts", false],
  ["server/rooms/log/new.ts", "../live/rooms.ts", false],
  ["server/http/new.ts", "../sockets/gateway.ts", false],
  ["server/http/new.ts", "../node.ts", false],
  ["server/ops/new.ts", "../../client/sdk/index.ts", false],
  ["client/terminal/new.ts", "../../server/index.ts", false],
  ["shared/game/new.ts", "../protocol/view.ts", false],
  ["shared/room/new.ts", "../../client/sdk/index.ts", false],
  ["client/web/features/chat/new.ts", "../../state/storage.ts", true],
  ["client/web/features/chat/new.ts", "../placing/editor.ts", false],
  ["client/web/ui/new.ts", "../state/storage.ts", false],
  ["client/web/unlisted/new.ts", "../state/storage.ts", false],
])("whether %s may import %s is %s", async (filePath, imported, isAllowed) => {
  const [{ messages }] = await eslint.lintText(`import "${imported}";`, { filePath });
  const rules = new Set(messages.map(({ ruleId }) => ruleId.split("/")[0]));
  expect([...rules]).toEqual(isAllowed ? [] : ["boundaries"]);
});
