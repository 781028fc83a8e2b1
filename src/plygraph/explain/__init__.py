"""Says why a position has its value, case by case.

explanation     chooses the search; start here
placement/      the search for a game in which every move adds a mark, which needs no graph
case_analysis   the search for any other game, in its solved graph
cases           the tree that both of them give
plans           what the first search finds, which a case keeps so that it can be drawn on one board
words           the writer
"""
