"""Timing side by side. Rivals take turns, and each is judged by its best round, as noise only slows."""

import gc
import time
from timeit import Timer


def best_of(rounds, *contenders, clock=time.process_time):
    """Each contender sets itself up and gives back the work to time. Gives the seconds for each."""
    times = [[] for _ in contenders]
    for _ in range(rounds):
        for taken, contender in zip(times, contenders, strict=True):
            work = contender()
            gc.collect()  # or one that was due in the setting up would fall to one side's work
            start = clock()
            work()
            taken.append(clock() - start)
    return [min(taken) for taken in times]


def per_call(*functions, rounds=15):
    timers = [Timer(function, timer=time.process_time) for function in functions]
    counts = [max(10, int(0.01 / max(timer.timeit(200) / 200, 1e-8))) for timer in timers]
    taken = [[timer.timeit(n) / n for timer, n in zip(timers, counts, strict=True)] for _ in range(rounds)]
    return [min(column) for column in zip(*taken, strict=True)]


def report(work, ratio, aim, detail=""):
    print(f"{work:<66} {ratio:>6.2f}x  (aim {aim}x{'' if ratio <= aim else ', missed'})  {detail}".rstrip())


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def compare(work, ours, theirs, aim):
    report(work, ours / theirs, aim, f"{duration(ours)} beside {duration(theirs)}")
