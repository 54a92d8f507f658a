/** An open local game: its state, which is stored at every change and follows other tabs. */
import { signal, type Signal } from "@preact/signals";
import { seededRandom, type Random } from "../../../../shared/game/random.ts";
import { discloseFact, type Disclosure } from "../../../../shared/room/disclose.ts";
import { evolve } from "../../../../shared/room/evolve.ts";
import type { Fact } from "../../../../shared/room/facts.ts";
import type { RoomState } from "../../../../shared/room/state.ts";
import { Listeners } from "../../../sdk/listeners.ts";
import { LOCAL_PREFIX } from "../local-games.ts";
import type { Records } from "../storage.ts";
import { entryOf, type GameLog } from "./log.ts";
import { loadGame, saveGame, storedChecksum, type Loaded } from "./store.ts";

export class StoredGame {
  readonly records: Records;
  /** False while a reload would lose moves. */
  readonly isSaved: Signal<boolean>;
  /** This tab has added facts. */
  readonly onAppend = new Listeners<[Disclosure[]]>();
  /** Another tab has changed the game. */
  readonly onReplace = new Listeners<[]>();
  #loaded: Loaded;

  constructor(records: Records, loaded: Loaded) {
    this.records = records;
    this.#loaded = loaded;
    this.isSaved = signal(!records.isUnsaved(LOCAL_PREFIX + loaded.log.code));
  }

  get state(): RoomState {
    return this.#loaded.state;
  }

  get log(): GameLog {
    return this.#loaded.log;
  }

  /** The same in every tab that is at this point of the game. */
  get seed(): number {
    return this.log.seed + this.state.seq;
  }

  get sharedRandom(): Random {
    return seededRandom(this.seed);
  }

  /** Call it before deciding anything. A record that is gone or damaged is rewritten at the next move. */
  refresh(): void {
    const { code } = this.log;
    if (storedChecksum(this.records, code) === this.#loaded.checksum) return;
    const loaded = loadGame(this.records, code);
    if (typeof loaded === "string") return;
    this.#loaded = loaded;
    this.onReplace.call();
  }

  append(facts: Fact[], holder = this.log.holder): void {
    const { state, log: before } = this.#loaded;
    if (facts.length === 0 && holder === before.holder) return;
    const at = Date.now();
    const disclosures = facts.map((fact) => {
      evolve(state, fact, at);
      return discloseFact(state, fact, at);
    });
    const added = facts.map((fact) => entryOf(fact, at - before.openedAt));
    const log = { ...before, holder, entries: [...before.entries, ...added] };
    const { checksum, isSaved } = saveGame(this.records, log, state);
    this.#loaded = { log, state, checksum };
    this.isSaved.value = isSaved;
    this.onAppend.call(disclosures);
  }
}
