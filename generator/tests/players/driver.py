"""Answers the requests that script.rs describes, with the player in game.py."""

import sys

import game as player

LETTERS = "abcdefghijklmnopqrstuvwxyz"
COLUMNS = list(LETTERS) + [first + second for first in "ab" for second in LETTERS]
NAMES = [
    COLUMNS[column] + str(row + 1) for row in range(player.ROWS) for column in range(player.COLUMNS)
]
SET = -2
CODES = {None: 0, "x": 1, "o": 2, "draw": 3}


def number(move: "str | None") -> int:
    if move is None:
        return -1
    cells = [NAMES.index(name) for name in move.split("-")]
    return cells[-1] + (64 * (1 + cells[0]) if len(cells) > 1 else 0)


def description(game: player.Game) -> "list[object]":
    x, o, line = game.marks("x"), game.marks("O"), game.line()
    squares = "".join(str((name in x) + 2 * (name in o) + 4 * (name in line)) for name in NAMES)
    facts = [CODES[game.status], CODES[game.turn], int(game.proved)]
    facts += [number(game.vanishing(side)) for side in "xo"]
    values = game.values() if hasattr(game, "values") else {}
    moves = [str(number(m)) + ("=" + str(values[m]) if values else "") for m in game.moves()]
    return facts + [squares] + moves


stack = []
for request in sys.stdin:
    words = request.split()
    depth, move, skill, random = map(int, words[:4])
    game = stack[depth - 1].copy() if depth else player.Game()
    if move == SET:
        try:
            game.set([int(digit) for digit in words[5]], " xo"[int(words[4])])
        except ValueError:
            print("illegal", end=" ")
    elif depth:
        game.play((NAMES[move // 64 - 1] + "-" if move >= 64 else "") + NAMES[move % 64])
    stack = stack[:depth] + [game]
    reply = [number(game.best())]
    if random >= 0:
        reply += [number(game.choose(skill, random))] + description(game)
    print(*reply)
