"""Plays a game through both sketches on a simulated Uno. They must answer as game.py does.

The arguments are the simulators' folder, and the images of the Serial and the buttons sketch.
"""

import re
import subprocess
import sys

import game as player

NAMES = [f"{chr(97 + c)}{r + 1}" for r in range(player.ROWS) for c in range(player.COLUMNS)]
VERDICTS = {"x": "You win.", "o": "I win.", "draw": "A draw."}
simulators, serial_image, buttons_image = sys.argv[1:]


def simulate(simulator: str, image: str, lines: "list[str]") -> str:
    command, text = [f"{simulators}/{simulator}", image], "\n".join(lines) + "\n"
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


def lights(game: player.Game) -> str:
    return "".join(str((name in game.marks("x")) + 2 * (name in game.marks("o"))) for name in NAMES)


def find_game(game: player.Game, moves: "list[str]") -> "list[str] | None":
    """A game that lasts until marks move or vanish, in which each answer is the only one."""
    if game.status or len(moves) > 12:
        return moves if game.status and len(moves) > 6 else None
    answers = {game.choose(100, pick << 8) for pick in range(0, 256, 32)}
    for move in game.moves() if game.turn == "x" else answers if len(answers) == 1 else []:
        after = game.copy()
        after.play(move)
        if found := find_game(after, [*moves, move]):
            return found
    return None


game, moves, boards = player.Game(), find_game(player.Game(), []), []
typed, answers = moves[::2], moves[1::2]
for move in moves:
    game.play(move)
    if game.turn == "x" or game.status:
        boards.append(lights(game))

# With gravity, a column is enough: by turns its letter and its number.
falls = player.Game().moves() == NAMES[-player.COLUMNS :]
columns = [str(ord(move[0]) - 96) if turn % 2 else move[0] for turn, move in enumerate(typed)]
printed = simulate("uno_serial", serial_image, ["z9", *(columns if falls else typed)])
assert re.findall(r"I play (\S+)", printed) == answers, printed
assert printed.count("no legal move") == 1 and VERDICTS[game.status] in printed, printed

presses = [" ".join(str(NAMES.index(name)) for name in move.split("-")) + " -1" for move in typed]
size = f"{player.ROWS} {player.COLUMNS}"
shown = simulate("uno_buttons", buttons_image, [size, *presses, "0 -1"])
assert shown.split() == [*boards, lights(player.Game())], (shown, boards)
print("both sketches played", *typed)
