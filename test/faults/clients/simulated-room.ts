/** One game: two SDK players, and often a spectator, who act on their views and nothing else. */
import { setTimeout as sleep } from "node:timers/promises";
import { BattleshipError } from "../../../client/sdk/index.ts";
import { cellAt, cellIndex } from "../../../shared/game/cell.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { seededRandom, shuffled } from "../../../shared/game/random.ts";
import { hidesFleet, PRESETS, resolveRules } from "../../../shared/game/rules.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { valueOf } from "../../support/simulation.ts";
import { connectRecordingClient } from "./recording-client.ts";

const PRESET_NAMES = Object.keys(PRESETS);
const MAX_THINK_MS = 30;
const TURN_SECONDS = 1;

/** `number` selects the preset, clock and spectator, so that even a short run has every kind. */
export function openSimulatedRoom(url, { number, seed, onAttempt, onFailure }) {
  const random = seededRandom(seed);
  const preset = PRESET_NAMES[number % PRESET_NAMES.length];
  const request = number % 5 === 0 ? { preset, turnSeconds: TURN_SECONDS } : { preset };
  const rules = valueOf(resolveRules(request));
  const fleets = [0, 1].map(() => valueOf(randomFleet(rules, random)));
  const firingOrders = [1, 0].map((target) => firingOrderFor(fleets[target], rules.size, random));
  const hostSeat = random(2);
  const resignAt = number % 11 === 3 ? 10 + random(20) : Infinity;
  let missTurnAt = rules.turnSeconds ? 6 + random(20) : Infinity;

  const roles = number % 3 === 0 ? ["player", "player"] : ["player", "player", "spectator"];
  const clients = roles.map((role) => connectRecordingClient(url, { role, onAttempt }));
  const game = { code: null, preset, recordings: clients.map(({ recording }) => recording) };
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
    for (;;) {
      await room.until(mustAct);
      await sleep(random(MAX_THINK_MS));
      if (!mustAct(room.view)) continue;
      await act(room).catch((error) => {
        if (!(error instanceof BattleshipError) || error.code === "closed") throw error;
      });
    }
  }

  async function enterAndPlay(index, entering) {
    try {
      const room = (sdkRooms[index] = await entering);
      await play(room);
    } catch (error) {
      if (error.code === "no-such-room") isGone = true;
      else if (error.code !== "closed") onFailure(error);
    }
  }

  const [host, guest, spectator] = clients.map(({ client }) => client);
  const creating = host.create({ rules: request, seat: hostSeat });
  void enterAndPlay(0, creating);
  creating.then(
    ({ code }) => {
      game.code = code;
      void enterAndPlay(1, guest.join(code));
      if (spectator) void enterAndPlay(2, spectator.watch(code));
    },
    () => undefined,
  );

  const views = () => roles.map((_, index) => sdkRooms[index]?.view ?? null);
  const isAnswered = ({ attempts }) =>
    attempts.at(-1)?.reply?.error?.code !== "unavailable" && attempts.at(-1)?.reply;
  return {
    game,
    views,
    isGone: () => isGone,
    isOver: () =>
      views().every((view) => view?.phase === "ended") && game.recordings.every(isAnswered),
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
  return [...shuffled([...hits, ...water.splice(0, 20)], random), ...water];
}
