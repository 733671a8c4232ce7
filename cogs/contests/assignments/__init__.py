"""Assignments: a manager sets a list, each pupil spells its words in private, and managers read the marks.

A pupil's try is a round of the quiz in `engine/quiz/`. The marks are worked out from those rounds' moves.

| File | Holds |
|---|---|
| `teacher.py`, `pupil.py` | What their buttons do |
| `setting.py` | The limits, and how a list becomes a quiz |
| `card.py` | The public card |
| `driver.py`, `board.py` | A pupil's round, and their private board |
| `marks.py` | The summary and the spreadsheet |
"""
