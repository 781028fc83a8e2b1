"""Games: their one interface, in `game.py`, and their boards, rules, notation, symmetry and variant files."""
