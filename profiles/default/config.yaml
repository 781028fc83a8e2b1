# A run takes every core, unless the command or another profile says otherwise.
__use_yte__: true
__definitions__:
  - from plygraph.workflow import cores
?if cores.are_left_open():
  cores: all
rerun-incomplete: true
