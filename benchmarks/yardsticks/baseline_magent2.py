"""Nine against nine in MAgent2's battle, which has hit points and blows at arm's length, and no cover or sight.

Usage: python baseline_magent2.py [fights]

Its engine makes no choices, so a fixed rule does: strike a neighbour, else step toward the nearest enemy. Only the
engine's calls are timed, with the observations that its agents would choose by.
"""

import random
import sys
import time

import numpy as np
from magent2 import GridWorld
from magent2.environments.battle.battle import default_reward_args, get_config

SIDE, LONGEST = 20, 200
MOVES = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x * x + y * y <= 4]
BLOWS = [(x, y) for y in range(-1, 2) for x in range(-1, 2) if x or y]


def choose(at, enemies, taken, dice):
    x, y = min(((x - at[0], y - at[1]) for x, y in enemies), key=lambda gap: gap[0] ** 2 + gap[1] ** 2)
    if (x, y) in BLOWS:
        return len(MOVES) + BLOWS.index((x, y))
    free = [move for move in MOVES if move == (0, 0) or (at[0] + move[0], at[1] + move[1]) not in taken]
    return MOVES.index(min(free, key=lambda move: (move[0] - x) ** 2 + (move[1] - y) ** 2 + 3 * dice.random()))


def main(fights):
    world, dice = GridWorld(get_config(SIDE, False, 1, **default_reward_args), map_size=SIDE), random.Random(1)
    sides, actions, decided, seconds = world.get_handles(), 0, 0, 0
    for _ in range(fights):
        start = time.process_time()
        world.reset()
        for side, x in zip(sides, (3, SIDE - 4), strict=True):
            world.add_agents(side, method="custom", pos=[[x, y, 0] for y in range(5, 14)])
        seconds += time.process_time() - start
        for _ in range(LONGEST):
            places = [world.get_pos(side).tolist() for side in sides]
            taken = {tuple(at) for own in places for at in own}
            choices = [
                np.array([choose(at, enemies, taken, dice) for at in own], np.int32)
                for own, enemies in (places, places[::-1])
            ]
            start = time.process_time()
            for side, chosen in zip(sides, choices, strict=True):
                world.get_observation(side)
                world.set_action(side, chosen)
            is_over = world.step()
            world.clear_dead()
            seconds += time.process_time() - start
            actions += len(taken)
            if is_over:
                decided += 1
                break
    print(f"fights={fights} decided={decided} fights/s={fights / seconds:.0f} actions/s={actions / seconds:.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
