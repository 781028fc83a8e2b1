"""What plygraph does, for Python, the command and the workflow alike.

`functions`, `variant`, `graph` and `proof` hold the public names. They, the commands and the workflow's scripts call
the other modules, each of which does one job.

A script runs again when any module that it imports is edited. So this file imports nothing, and only the jobs that
draw may import `drawing`, `sheets` or the public names.
"""
