"""Runs a command and measures its whole process tree."""
import ctypes
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import namedtuple
from itertools import chain
from pathlib import Path

Result = namedtuple("Result", "wall cpu peak")
PR_SET_CHILD_SUBREAPER = 36
# So that the CPU time of a process that its parent never waited for still comes back to us.
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)


def run(command, env=None, **options):
    done = subprocess.run([str(word) for word in command], env={**os.environ, **(env or {})}, capture_output=True, text=True, **options)
    if done.returncode not in (0, 5):
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def resident(pid):
    """The sum over the tree, so pages that two processes share count twice."""
    try:
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
        children = [child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]
    except OSError:
        return 0
    return own + sum(map(resident, children))


def measure(command, env=None):
    peak = 0
    ended = threading.Event()

    def watch():
        nonlocal peak
        while not ended.wait(0.1):
            peak = max(peak, resident(process.pid))

    with tempfile.TemporaryFile() as output:
        before, started = os.times(), time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], env={**os.environ, **(env or {})}, stdout=output, stderr=output)
        threading.Thread(target=watch).start()
        status = process.wait()
        wall, after = time.perf_counter() - started, os.times()
        ended.set()
        if status not in (0, 5):
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read()[-2000:].decode(errors='replace')}")
    return Result(wall, after.children_user + after.children_system - before.children_user - before.children_system, peak)


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def table(header, rows):
    for row in chain((header, ["---"] * len(header)), rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print(flush=True)
