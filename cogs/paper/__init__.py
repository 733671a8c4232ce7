"""Worksheets: puzzles and their answers, as a PDF.

1. `words` makes a list's entries fit to print.
2. Each game's `Printable` turns those words into a `Section`. `worksheet` has these plain values.
3. `pages` lays the sections out, and `figures` draws each puzzle.

`printout` runs the three steps. Only `font`, `figures` and `pages` import ReportLab, and they are not
imported until something is printed.
"""
