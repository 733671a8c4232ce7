"""Messages, with every state they have been in, and the interactions that lead to them."""

from __future__ import annotations

import time
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tests.loopback.commands import SERVER_INSTALL
from tests.loopback.limits import OLD_MESSAGE, TOKEN_LIFE, controls, embed_texts
from tests.loopback.payloads import APP_ID, BOT, EPHEMERAL, LOADING, Json, age_of, snowflake, timestamp
from tests.loopback.waiting import until

if TYPE_CHECKING:
    from tests.loopback.channels import Channel
    from tests.loopback.guilds import Role
    from tests.loopback.users import User

COMMAND, COMPONENT, MODAL_SUBMIT = 2, 3, 5
BUTTON, SELECT, TEXT_INPUT, LABEL = 2, 3, 4, 18


class Version:
    """A message as it looked at one moment of `time.monotonic()`. Its JSON is never changed in place."""

    def __init__(self, data: Json) -> None:
        self.data = data
        self.id: str = data["id"]
        self.at = time.monotonic()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    @property
    def text(self) -> str:
        """All that a reader sees, the buttons aside."""
        texts = [text for embed in self.data["embeds"] for text, _ in embed_texts(embed)]
        return "\n".join(filter(None, [self.data["content"], *texts]))

    @property
    def title(self) -> str:
        return next((embed.get("title", "") for embed in self.data["embeds"]), "")

    @property
    def buttons(self) -> list[str]:
        """The labels of the buttons that can be pressed."""
        live = (item for item in controls(self.data["components"]) if not item.get("disabled"))
        return [item.get("label", "") for item in live if item["type"] == BUTTON]

    @property
    def ephemeral(self) -> bool:
        return bool(self.data["flags"] & EPHEMERAL)

    @property
    def loading(self) -> bool:
        return bool(self.data["flags"] & LOADING)

    @property
    def by_bot(self) -> bool:
        return self.data["author"] is BOT


class Message(Version):
    """A message as it looks now."""

    def __init__(self, channel: Channel, data: Json, interaction: Interaction | None) -> None:
        super().__init__(data)
        self.channel = channel
        self.interaction = interaction
        self.reactions: list[str] = []
        self.deleted = False
        self.replies_to: Message | None = None
        self.pinged_users: list[str] = []
        self.pinged_roles: list[Role] = []
        self._aged = 0.0

    @property
    def age(self) -> float:
        return age_of(self.id) + self._aged

    @property
    def is_orphan(self) -> bool:
        """Whether it replies to a message that some who see it can't see: a deleted or a private one."""
        original = self.replies_to
        return original is not None and (original.deleted or (original.ephemeral and not self.ephemeral))

    @property
    def versions(self) -> list[Version]:
        return [version for version in self.channel.versions if version.id == self.id]

    @property
    def files(self) -> dict[str, bytes]:
        return {file["filename"]: self.channel.world.files[file["id"]] for file in self.data["attachments"]}

    @property
    def private(self) -> bool:
        """Whether the bot needs the message content intent to read it."""
        return bool(self.channel.guild) and not (self.by_bot or self.data["mentions"])

    def grow_old(self, seconds: float = OLD_MESSAGE) -> None:
        """Make the model treat the message as `seconds` older.

        Its id, which the bot reads, doesn't change.
        """
        self._aged += seconds

    def copy(self) -> Version:
        """The message as a screen shows it now. Its controls can be pressed after it has changed."""
        return Version(self.data)

    def edit(self, text: str) -> None:
        self.update({"content": text})

    def delete(self) -> None:
        self.deleted = True
        del self.channel.by_id[self.id]
        self.channel.announce("MESSAGE_DELETE", {"id": self.id, "channel_id": self.channel.id}, self)

    def update(self, body: Json) -> None:
        edited = None if self.loading else timestamp()
        self.write(body, "MESSAGE_UPDATE", edited_timestamp=edited, flags=self.data["flags"] & ~LOADING)

    def write(self, body: Json, event: str, **fields: Any) -> None:
        data = {**self.data, **fields}
        for key, empty in (("content", ""), ("embeds", []), ("components", []), ("attachments", [])):
            if key in body:
                data[key] = body[key] or empty
        if body.get("attachments"):
            # An edit names the files that it keeps by id alone.
            kept = {file["id"]: file for file in self.data["attachments"]}
            named = (kept.get(str(file["id"]), file) for file in body["attachments"])
            data["attachments"] = [file for file in named if "url" in file]
        data["mentions"] = [BOT] if f"<@{APP_ID}>" in data["content"] else []
        self.data, self.at = data, time.monotonic()
        self.channel.world.note(self)
        self.channel.announce(event, self.payload(), self)

    def payload(self) -> Json:
        """The message as Discord sends it: a file that an embed shows becomes that embed's link."""
        if not any("image" in embed or "thumbnail" in embed for embed in self.data["embeds"]):
            return self.data
        files = {f"attachment://{file['filename']}": file for file in self.data["attachments"]}
        embeds, unshown = [dict(embed) for embed in self.data["embeds"]], dict(files)
        for embed in embeds:
            for key in ("image", "thumbnail"):
                url = embed.get(key, {}).get("url", "")
                if url in files:
                    embed[key] = {"url": files[url]["url"]}
                    unshown.pop(url, None)
                elif url.startswith("attachment://"):
                    del embed[key]  # Discord drops a picture whose file is missing, and says nothing
        return {**self.data, "embeds": embeds, "attachments": list(unshown.values())}


@dataclass(eq=False)
class Interaction:
    """One command, press or modal submission. Awaiting it waits for an answer that is not a placeholder."""

    kind: int
    user: User
    source: Message | None
    owners: dict[str, str]  # its authorizing_integration_owners
    id: str = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None
    life: float = TOKEN_LIFE
    message: Message | None = None  # the token's @original
    follow_ups: list[Message] = field(default_factory=list)
    modal: Json | None = None

    @property
    def token(self) -> str:
        return f"loopbacktoken{self.id}"

    @property
    def is_user_install(self) -> bool:
        """Whether it came through a user's install alone."""
        return str(SERVER_INSTALL) not in self.owners

    @property
    def is_forced_private(self) -> bool:
        return self.is_user_install and not self.user.permissions.use_external_apps

    @property
    def is_revoked(self) -> bool:
        """Whether the server that it came through has since removed the app."""
        server = self.user.channel.server
        return server is not None and not (server.has_app or self.is_user_install)

    @property
    def reply(self) -> Message | None:
        """The bot's last message in answer. A slow public answer is a follow-up to a private placeholder."""
        return self.follow_ups[-1] if self.follow_ups else self.message

    @property
    def age(self) -> float:
        return time.monotonic() - self.sent_at

    @property
    def late(self) -> bool:
        return self.answered_at is None and self.age > self.user.world.answer_within

    def __await__(self) -> Generator[Any, None, Interaction]:
        return self._answered().__await__()

    async def _answered(self) -> Interaction:
        await until(
            lambda: self.answered_at, self.user.world.answer_within, "the bot to answer an interaction"
        )
        if (message := self.message) and message.loading:
            await until(lambda: message.deleted or not message.loading, what="the bot to finish thinking")
        return self
