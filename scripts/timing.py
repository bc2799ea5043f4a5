#!/usr/bin/env python3
"""Times whole processes, for the benchmark scripts."""
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

SHORT = 3.0  # runs of fewer seconds are made three times, and the best counts


class Result(NamedTuple):
    status: str
    wall: float = 0
    cpu: float = 0
    megabytes: float = 0
    recorded: bool = False


Judge = Callable[[str], bool]  # whether a run's output shows success


def run_once(command: list[str], cwd: str, timeout: float, succeeded: Judge,
             any_status: bool = False) -> Result:
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=cwd, text=True, errors="replace", stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        alarm = threading.Timer(timeout, process.kill)  # a wait with a timeout polls, adding 1 ms
        alarm.daemon = True
        alarm.start()
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        alarm.cancel()
    if wall >= timeout:
        return Result("timeout")
    if (status != 0 and not (any_status and os.WIFEXITED(status))) or not succeeded(output):
        return Result("failed")
    return Result("ok", wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure(command: list[str], cwd: str, timeout: float,
            succeeded: Judge = lambda output: True, any_status: bool = False) -> Result:
    if not shutil.which(command[0]):
        return Result("missing")
    runs: list[Result] = []
    while not runs or (len(runs) < 3 and runs[0].wall < SHORT):
        runs.append(run_once(command, cwd, timeout, succeeded, any_status))
        if runs[-1].status != "ok":
            return runs[-1]
    return Result("ok", min(run.wall for run in runs), min(run.cpu for run in runs),
                  max(run.megabytes for run in runs))
