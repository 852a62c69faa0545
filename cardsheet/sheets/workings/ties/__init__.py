"""Cup ties on the hidden Workings sheet: their rows, formulas and values, and their boxes on the Bracket."""
