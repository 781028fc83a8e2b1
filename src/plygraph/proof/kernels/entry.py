"""The one kernel by which Python enters the search.

Each kernel that Python calls is optimised together with all that it calls, which is slow. So one serves three jobs.
"""

from plygraph.proof.kernels.dfpn import run
from plygraph.proof.kernels.steps import take_first_step, take_steps
from plygraph.proof.kernels.workspace import Workspace
from plygraph.support.arrays import Array
from plygraph.support.compiler import lean_kernel

SEARCH, FIRST_STEP, STEPS = range(3)


@lean_kernel
def run_job(job: int, work: Workspace, table: Array) -> int:
    """Does one of the three jobs on a loaded workspace, and returns that job's result."""
    if job == SEARCH:
        return run(work, table)
    if job == FIRST_STEP:
        return take_first_step(work, table)
    return take_steps(work, table)
