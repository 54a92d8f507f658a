/** Plays a file's journeys in each engine, one engine at a time, each test against a new node. */
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { PLAIN_HOST } from "../support/browser.ts";
import { startNode } from "../support/node-process.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { startFirefox } from "./firefox.ts";
import { visibleText } from "./in-page.ts";
import { DESKTOP, User } from "./user.ts";
import { startWebKit } from "./webkit.ts";

const ENGINES = { Firefox: startFirefox, WebKit: startWebKit };
const NODE = { redis: "memory", args: ["--database", "sqlite::memory:", "--bot-delay-ms", "0"] };

export function inEachEngine(journeys: (env: ReturnType<typeof useEnvironment>) => void) {
  describe.each(Object.keys(ENGINES))("%s", (name) => journeys(useEnvironment(name)));
}

/** A test fails on any error of a page that it has not allowed. */
function useEnvironment(engineName: string) {
  let engine, node;
  let [users, clients, allowed] = [[], [], []];
  const folder = temporaryFolder(afterAll);

  beforeAll(async () => void (engine = await ENGINES[engineName](folder)));
  afterAll(() => engine?.stop());
  beforeEach(async () => void (node = await startNode(NODE)));

  afterEach(async ({ task }) => {
    for (const user of task.result?.state === "fail" ? users : []) {
      console.error(`The page showed: ${await user.run(visibleText).catch(String)}`);
    }
    const errors = users.flatMap(({ tab }) => tab.errors());
    const unexpected = errors.filter((error) => !allowed.some((kind) => kind.test(error)));
    await Promise.all([...users.map(({ tab }) => tab.close()), ...clients.map((c) => c.close())]);
    [users, clients, allowed] = [[], [], []];
    await node.stop();
    expect(unexpected).toEqual([]);
  });

  return {
    /** As on a home network, unless `secure`, which service workers and passkeys need. */
    async newUser({ language = "en-US", viewport = DESKTOP, secure = false } = {}) {
      const tab = await engine.openTab({ language });
      const origin = secure ? node.url : `http://${PLAIN_HOST}:${node.port}`;
      const user = new User(tab, origin, engineName);
      users.push(user);
      await tab.resize(viewport);
      return user;
    },

    /** An SDK client, to play the other side. */
    newClient() {
      clients.push(connect(node.url, { secret: newSecret() }));
      return clients.at(-1);
    },

    allowError: (kind: RegExp) => void allowed.push(kind),

    async stopServer() {
      // Firefox counts a failed connection among the page's errors.
      allowed.push(/establish a connection|connection to .* was interrupted/);
      await node.stop();
    },

    /** On the same port, with no rooms or accounts. */
    async restartServer() {
      node = await startNode({ ...NODE, port: node.port });
    },
  };
}
