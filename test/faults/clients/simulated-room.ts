/** One game: two SDK players, or one and the computer, and often a spectator. They act on their views alone. */
import { setTimeout as sleep } from "node:timers/promises";
import { BattleshipError } from "../../../client/sdk/index.ts";
import { cellAt, cellIndex } from "../../../shared/game/cell.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { pick, seededRandom, shuffled } from "../../../shared/game/random.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import { hidesFleet, PRESETS } from "../../../shared/game/rules.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { valueOf } from "../../support/simulation.ts";
import { connectRecordingClient } from "./recording-client.ts";

const PRESET_NAMES = Object.keys(PRESETS);
const MAX_THINK_MS = 30;
const TURN_SECONDS = 1;
const SMALL_BOARD = { size: 5, fleet: [2, 1] };
const LEVELS = ["easy", "medium", "expert"];

/**
 * `number` selects the preset, clock, opponent and spectator, so that even a short run has every
 * kind. `think` is awaited before each move.
 */
export function openSimulatedRoom(url, options) {
  const { number, seed, onAttempt, onFailure, smallPercent = 0 } = options;
  const random = seededRandom(seed);
  const { think = () => sleep(random(MAX_THINK_MS)) } = options;
  const isSmall = random(100) < smallPercent;
  const preset = PRESET_NAMES[number % PRESET_NAMES.length];
  const request = {
    preset,
    ...(number % 5 === 0 && { turnSeconds: TURN_SECONDS }),
    ...(isSmall && SMALL_BOARD),
  };
  const rules = valueOf(resolveRules(request));
  const fleets = [0, 1].map(() => valueOf(randomFleet(rules, random)));
  const firingOrders = [1, 0].map((target) => firingOrderFor(fleets[target], rules.size, random));
  const hostSeat = random(2);
  const resignAt = number % 11 === 3 ? 10 + random(20) : Infinity;
  let missTurnAt = rules.turnSeconds ? 6 + random(20) : Infinity;

  const opponent = number % 7 === 2 ? pick(LEVELS, random) : undefined;
  const roles = opponent ? ["player"] : ["player", "player"];
  if (number % 3 !== 0) roles.push("spectator");
  const clients = roles.map((role) => connectRecordingClient(url, { role, onAttempt }));
  const game = {
    code: null,
    preset,
    isSmall,
    recordings: clients.map(({ recording }) => recording),
  };
  const sdkRooms = [];
  let isGone = false;

  async function act(room) {
    const { view } = room;
    if (view.phase === "placing") return room.place({ ships: fleets[view.you] });
    if (view.seq >= resignAt) return room.resign();
    if (view.seq >= missTurnAt) {
      missTurnAt = Infinity;
      return room.until((later) => later.seq !== view.seq);
    }
    const tried = new Set(view.seats[view.you].shots.map((shot) => cellIndex(shot, rules.size)));
    const untried = firingOrders[view.you].filter((index) => !tried.has(index));
    return room.fire(untried.slice(0, view.shotsDue).map((index) => cellAt(index, rules.size)));
  }

  /**
   * Keeps going after the game ends, since a failover may undo that. The auditor checks refusals.
   */
  async function play(room) {
    // `until` passes on a closed room whose last view passes, so it cannot be relied on to throw.
    let closedBy = null;
    room.onClose((reason) => (closedBy = reason));
    while (!closedBy) {
      await room.until(mustAct);
      await think();
      if (!mustAct(room.view)) continue;
      await act(room).catch((error) => {
        if (!(error instanceof BattleshipError) || error.code === "closed") throw error;
      });
    }
    throw closedBy;
  }

  async function enterAndPlay(index, entering) {
    try {
      const room = (sdkRooms[index] = await entering);
      await play(room);
    } catch (error) {
      if (error.code === "no-such-room") isGone = true;
      else if (error.details?.cause === "aborted") game.recordings[index].isTurnedAway = true;
      else if (error.code !== "closed") onFailure(error);
    }
  }

  const creating = clients[0].client.create({ rules: request, seat: hostSeat, opponent });
  void enterAndPlay(0, creating);
  creating.then(
    ({ code }) => {
      game.code = code;
      for (const [index, { client }] of [...clients.entries()].slice(1)) {
        void enterAndPlay(
          index,
          roles[index] === "player" ? client.join(code) : client.watch(code),
        );
      }
    },
    () => undefined,
  );

  const views = () => roles.map((_, index) => sdkRooms[index]?.view ?? null);
  const remainingViews = () => views().filter((_, index) => !game.recordings[index].isTurnedAway);
  const isAnswered = ({ attempts }) =>
    attempts.at(-1)?.reply?.error?.code !== "unavailable" && attempts.at(-1)?.reply;
  return {
    game,
    views,
    remainingViews,
    isGone: () => isGone,
    isOver: () =>
      remainingViews().every((view) => view?.phase === "ended") &&
      game.recordings.every(isAnswered),
    close() {
      for (const [index, view] of views().entries()) game.recordings[index].finalView = view;
      for (const { client } of clients) client.close();
    },
  };
}

function mustAct({ phase, you, turn, rules, seats }) {
  if (you === null) return false;
  return phase === "placing" ? hidesFleet(rules, you) && !seats[you].lengths : turn === you;
}

/** Every cell in firing order, ships early: shorter games mean that more endings meet a fault. */
function firingOrderFor(ships, size, random) {
  const hits = new Set(ships.flatMap(cellsOf).map((cell) => cellIndex(cell, size)));
  const water = shuffled([...Array(size * size).keys()], random).filter((each) => !hits.has(each));
  return [...shuffled([...hits, ...water.splice(0, hits.size)], random), ...water];
}
