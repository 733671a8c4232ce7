"""Keeps a board's picture from being uploaded at every guess."""

import math
from dataclasses import replace

from cogs.ui.screen import Screen


class PicturePace:
    def __init__(self, gap: float) -> None:
        """`gap` is the least time between two uploads of a picture whose subject is the same."""
        self._gap = gap
        self.uploaded_at = -math.inf

    def apply(self, screen: Screen, shown: Screen | None, now: float) -> tuple[Screen, float | None]:
        """The screen to write now. If it keeps the old picture, also when the new one is due."""
        new, old, due = screen.picture, shown and shown.picture, self.uploaded_at + self._gap
        if new == old:
            return screen, None
        if new and old and new.subject == old.subject and now < due:
            return replace(screen, picture=old), due
        self.uploaded_at = now
        return screen, None
