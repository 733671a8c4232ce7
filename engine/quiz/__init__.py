"""The quiz that an assignment is: one player spells each word of a list from its scrambled letters."""
