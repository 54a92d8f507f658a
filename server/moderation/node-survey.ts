/** Asks every node a question over pub/sub. A node whose answer is late or lost is left out. */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { NodeStatus } from "../../shared/protocol/moderation.ts";
import type { Hints } from "../store/store.ts";

const WAIT_MS = 400;

interface Answers {
  status: NodeStatus;
  /** Of the player whose id is the question's text. */
  address: { address: string; seenAt: number };
}

type Topic = keyof Answers;

export class NodeSurvey {
  readonly nodeId = randomUUID().slice(0, 8);
  readonly #hints: Hints;
  readonly #answerers = new Map<Topic, (text: string) => unknown>();
  /** By question, and then by node. */
  readonly #answers = new Map<string, Map<string, unknown>>();

  constructor(hints: Hints) {
    this.#hints = hints;
    hints.subscribe("question", (message) => {
      const [id, topic, text] = JSON.parse(message) as [string, Topic, string];
      const answer = this.#answers.has(id) ? undefined : this.#answerers.get(topic)?.(text);
      if (answer) hints.publish("answer", JSON.stringify([id, this.nodeId, answer]));
    });
    hints.subscribe("answer", (message) => {
      const [id, node, answer] = JSON.parse(message) as [string, string, unknown];
      this.#answers.get(id)?.set(node, answer);
    });
  }

  answer<Name extends Topic>(
    topic: Name,
    answerer: (text: string) => Answers[Name] | undefined,
  ): void {
    this.#answerers.set(topic, answerer);
  }

  /** This node answers too, even with the store away. */
  async ask<Name extends Topic>(topic: Name, text = ""): Promise<Answers[Name][]> {
    const id = randomUUID();
    const answers = new Map([[this.nodeId, this.#answerers.get(topic)?.(text)]]);
    this.#answers.set(id, answers);
    this.#hints.publish("question", JSON.stringify([id, topic, text]));
    await sleep(WAIT_MS);
    this.#answers.delete(id);
    return [...answers.values()].filter(Boolean) as Answers[Name][];
  }
}
