# A run takes every core, unless the command or another profile says otherwise.
__use_yte__: true
__definitions__:
  - from plygraph.workflow import cores
?if cores.are_left_open():
  cores: all
rerun-incomplete: true
scheduler: greedy  # the jobs have priorities, and the default starts a solver of integer programs after each one
