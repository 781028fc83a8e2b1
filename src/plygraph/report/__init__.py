"""Results as text and as files for other programs: for a terminal, a paper, a spreadsheet or Gephi."""
