"""Child processes for neural models, whose memory a long-lived process would never give back."""

import os
import subprocess
import sys

NICENESS = 10


def start_child(module: str) -> "subprocess.Popen[bytes]":
    """Run a module as a program, with pipes for its input and output."""
    # It imports from where this process does: without -P, the current folder would come first.
    command = [sys.executable, "-P", "-m", module]
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    # In a group of its own it misses Ctrl-C, and ends quietly when its pipes close.
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, env=os.environ | settings, process_group=0
    )


def yield_to_visitors() -> None:
    """Lower this process's priority."""
    if hasattr(os, "nice"):
        os.nice(NICENESS)
