"""Fires next to a damaged ship, and otherwise on a checkerboard pattern.

battleship bots --program "python3 examples/bots/hunter.py"
"""
import json
import random
import sys


def cells_of(ship):
    down, right = (1, 0) if ship["direction"] == "S" else (0, 1)
    return [(ship["row"] + i * down, ship["col"] + i * right) for i in range(ship["length"])]


def fire(request):
    size = request["size"]
    tried = {(shot["row"], shot["col"]): shot["result"] for shot in request["shots"]}
    sunk = {cell for ship in request["sunk"] for cell in cells_of(ship)}
    hits = [cell for cell, result in tried.items() if result == "hit" and cell not in sunk]
    near = {cell for r, c in hits for cell in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]}

    untried = [(r, c) for r in range(size) for c in range(size) if (r, c) not in tried]
    untried.sort(key=lambda cell: (cell in near, sum(cell) % 2, random.random()), reverse=True)
    return {"cells": [{"row": r, "col": c} for r, c in untried[: request["shotsDue"]]]}


for line in sys.stdin:
    request = json.loads(line)
    answer = {"random": True} if request["type"] == "place" else fire(request)
    print(json.dumps(answer), flush=True)
