"""What is not particular to games: errors and phrases, files, progress, threads, memory and compiled code."""
