"""The program whose heap is quoted. It plays 20 games."""

import game as player

for seed in range(20):
    game = player.Game()
    for ply in range(30):
        if game.status is None:
            game.play(game.best() if ply % 2 else game.choose(50, 3301 * seed + 977 * ply))
