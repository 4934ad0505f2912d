"""Jericho's side of snapshots.js. It takes a plan and prints the result, both as JSON."""

import json
import sys
from time import perf_counter

from jericho import FrotzEnv

plan = json.loads(sys.argv[1])
game = FrotzEnv(plan["story"], seed=1)
for command in plan["opening"]:
    game.step(command)


def one_round():
    sums = [0, 0, 0]
    commands = plan["tried"] * plan["repeats"]
    for command in commands:
        times = [perf_counter()]
        state = game.get_state()
        times.append(perf_counter())
        game.step(command)
        times.append(perf_counter())
        game.set_state(state)
        times.append(perf_counter())
        sums = [total + end - start for total, start, end in zip(sums, times, times[1:])]
    return [1e6 * total / len(commands) for total in sums]


rounds = [one_round() for _ in range(plan["rounds"])]
memory, stack, *_ = game.get_state()
print(json.dumps({"rounds": rounds, "bytes": len(memory) + len(stack)}))
