"""The one way into the search from Python. Each such kernel is optimised with all that it calls, which is slow."""

from plygraph.proof.kernels.numbers import run
from plygraph.proof.kernels.steps import take_first_step, take_steps
from plygraph.proof.kernels.workspace import Workspace
from plygraph.runtime.arrays import Array
from plygraph.runtime.compiler import lean_kernel

SEARCH, FIRST_STEP, STEPS = range(3)


@lean_kernel
def carry_out(job: int, work: Workspace, table: Array) -> int:
    if job == SEARCH:
        return run(work, table)
    return take_first_step(work, table) if job == FIRST_STEP else take_steps(work, table)
