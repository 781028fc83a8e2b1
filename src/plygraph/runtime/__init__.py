"""What the work needs from the machine: files, progress, threads, memory and compiled code."""
