"""What all races share: the rules, and the parts that a mode is made from.

`modes.py` says which parts each mode has. A `Timing` says when a round ends, a `Series` says whether
another round follows it, and `Everyone` gives each player a race of their own.
"""
