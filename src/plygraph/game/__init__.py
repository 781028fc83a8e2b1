"""What every solver shares: boards, goals, outcomes, rules, notation and symmetry, for any number of cells."""
