"""Keeps uploaded files for a short while, so that a manager can choose another of their columns."""

from dataclasses import dataclass, field

from engine.game import MINUTE

KEPT_FOR = 15 * MINUTE
MAX_HELD_BYTES = 16 * 1024 * 1024
MAX_HELD_FILES, MAX_HELD_PER_SERVER = 200, 3


@dataclass(slots=True)
class Upload:
    id: int  # of the interaction that uploaded it
    home_id: int  # the server's id
    at: int  # when it was uploaded
    name: str  # of the list that it is for
    content: bytes
    language: str
    is_guessed: bool  # the language is only the likeliest, and the words may show that it is another
    is_renamed: bool = False  # the file's name was too long for a list, and was shortened
    choices: dict[str, str] = field(default_factory=dict)  # each menu option's label, and its `Column.key`


class Uploads:
    def __init__(self) -> None:
        self._held: dict[int, Upload] = {}  # oldest first

    def hold(self, upload: Upload) -> None:
        """Keep an upload. Over a limit, drop its own server's oldest uploads first, then anyone's oldest."""
        self._expire(upload.at)
        self._held[upload.id] = upload
        own = [held for held in self._held.values() if held.home_id == upload.home_id]
        for held in own[:-MAX_HELD_PER_SERVER]:
            self.drop(held.id)
        while (
            len(self._held) > MAX_HELD_FILES
            or sum(len(u.content) for u in self._held.values()) > MAX_HELD_BYTES
        ):
            self.drop(next(iter(self._held)))

    def get(self, upload_id: int, home_id: int, now: int) -> Upload | None:
        self._expire(now)
        upload = self._held.get(upload_id)
        return upload if upload and upload.home_id == home_id else None

    def drop(self, upload_id: int) -> None:
        self._held.pop(upload_id, None)

    def _expire(self, now: int) -> None:
        self._held = {key: held for key, held in self._held.items() if now - held.at < KEPT_FOR}
