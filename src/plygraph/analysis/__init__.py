"""What can be read off a solved graph: its moves' values, matches, heuristics, puzzles, measures and comparisons."""
