"""Run Python with these arguments, and write what it cost to cost.json.

A process's peak memory includes its parent's, so the parent has to be as small as this one.
"""

import os
import sys
import time

start = time.monotonic()
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
clock, megabytes = time.monotonic() - start, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
with open("cost.json", "w") as file:  # noqa: PTH123
    print([usage.ru_utime + usage.ru_stime, megabytes, clock], file=file)
sys.exit(os.waitstatus_to_exitcode(status))
