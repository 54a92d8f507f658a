"""Plays a classic game against the computer, then checks that the computer's fleet never moved.

    python3 play.py http://localhost:3000 [websocket | polling]

It needs python-socketio 5: `apt install python3-socketio python3-requests python3-websocket`,
or `pip install "python-socketio[client]"`. The protocol is in docs/protocol.md.
"""

import hashlib
import queue
import random
import secrets
import sys
import time

import engineio.payload
import socketio

# Under long polling the library stops at a response of over 16 messages, as a large salvo has.
engineio.payload.Payload.max_decode_packets = sys.maxsize

client = socketio.Client(reconnection=False)
inbox = queue.Queue()
client.on("*", lambda name, message: inbox.put((name, message)))
client.on("disconnect", lambda *_: inbox.put(("disconnect", {})))


def send(command, **fields):
    """Returns the command's reply, or stops the program if it is refused."""
    reply = client.call(command, fields)
    if reply["ok"]:
        return reply
    error = reply["error"]
    if error["code"] != "rate-limited":
        sys.exit(f"{command} was refused: {error['message']}")
    time.sleep(error["details"]["retryAfterMs"] / 1000)
    return send(command, **fields)


def events_after(seq):
    """Yields the room's events in order. The library's threads can deliver them out of order."""
    early = {}
    while True:
        name, message = inbox.get()
        if name in ("disconnect", "dropped"):
            sys.exit("The connection or the room was lost.")
        if "seq" in message and name != "view":
            early[message["seq"]] = (name, message)
        while seq + 1 in early:
            seq += 1
            yield early.pop(seq)


def commitment_to(fleet, room, seat):
    ships = sorted(fleet["ships"], key=lambda ship: (ship["row"], ship["col"]))
    listed = ";".join("{row},{col},{direction},{length}".format(**ship) for ship in ships)
    text = f"battleship/1|{room}|{seat}|{fleet['salt']}|{listed}"
    return hashlib.sha256(text.encode()).hexdigest()


def cells_of(ship):
    down, across = (1, 0) if ship["direction"] == "S" else (0, 1)
    return [(ship["row"] + down * i, ship["col"] + across * i) for i in range(ship["length"])]


def play():
    view = send("create", name="Python", opponent="easy", rules={"preset": "classic"})["view"]
    room, me, size = view["room"], view["you"], view["rules"]["size"]
    opponent = 1 - me
    # The computer has placed already. Against a person, this comes in their `placed` event.
    commitment = view["seats"][opponent]["commitment"]
    print(f"Playing in room {room} over {client.transport()}.")
    send("place", room=room, random=True)

    untried = [{"row": row, "col": col} for row in range(size) for col in range(size)]
    random.shuffle(untried)
    was_hit = {}
    for name, event in events_after(view["seq"]):
        if name == "ended":
            break
        if name in ("miss", "hit", "sunk") and event["seat"] == me:
            was_hit[event["row"], event["col"]] = name != "miss"
        if event.get("turn") == me:
            send("fire", room=room, cells=[untried.pop() for _ in range(event["shotsDue"])])

    if event["winner"] is None:
        sys.exit("The game was aborted.")
    print(f"{'Won' if event['winner'] == me else 'Lost'} after {len(was_hit)} shots.")

    fleet = event["fleets"][opponent]
    occupied = {cell for ship in fleet["ships"] for cell in cells_of(ship)}
    if commitment_to(fleet, room, opponent) != commitment:
        sys.exit("The revealed fleet is not the one that was placed.")
    if any(hit != (cell in occupied) for cell, hit in was_hit.items()):
        sys.exit("An answer disagrees with the revealed fleet.")
    print("The revealed fleet matches its commitment and every answer.")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        auth = {"secret": secrets.token_hex(16)}
        client.connect(sys.argv[1], auth=auth, transports=sys.argv[2:] or ["websocket"])
        play()
    except socketio.exceptions.SocketIOError as error:
        sys.exit(f"No answer from {sys.argv[1]}. {error}")
    finally:
        client.disconnect()
