"""What a person can do in a channel. What Discord's client would not let them do raises LookupError."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from discord import ChannelType, Permissions

from tests.loopback.channels import Channel
from tests.loopback.commands import IN_BOT_DM, SERVER_INSTALL, USER_INSTALL, installs_offering
from tests.loopback.gateway import Event
from tests.loopback.limits import controls
from tests.loopback.messages import (
    BUTTON,
    COMMAND,
    COMPONENT,
    LABEL,
    MODAL_SUBMIT,
    SELECT,
    TEXT_INPUT,
    Interaction,
    Message,
    Version,
)
from tests.loopback.payloads import APP_ID, MANAGE, PLAY, Json, permission_bits

USER_OPTION, CHANNEL_OPTION, ROLE_OPTION, FILE_OPTION = 6, 7, 8, 11
PLAIN_OPTIONS = {3: (str,), 4: (int,), 5: (bool,), 10: (int, float)}


class User:
    """A person in one channel. The same name is the same person everywhere."""

    def __init__(
        self,
        channel: Channel,
        name: str,
        *,
        admin: bool = False,
        may: Collection[str] = (),
        locale: str = "en-US",
    ) -> None:
        """`may` names permissions beyond an ordinary member's."""
        self.channel, self.name, self.world, self.locale = channel, name, channel.world, locale
        self.data = self.world.user(name)
        self._granted = permission_bits(may) | (MANAGE if admin else 0)

    @property
    def permissions(self) -> Permissions:
        server = self.channel.server
        return Permissions((server.member_permissions if server else PLAY) | self._granted)

    def install(self) -> "User":
        """Add the app to this person's account, so that its commands follow them everywhere."""
        self.world.user_installs.add(self.name)
        return self

    def say(self, text: str, *, age: float = 0) -> Message:
        self._enter()
        return self.channel.post(self.data, {"content": text}, age)

    def slash(self, command: str, /, **values: Any) -> Interaction:
        """Run a slash command.

        Pass a user by name, a channel or a role as itself, and a file as (name, bytes).
        """
        specs, path = self.world.commands, []
        for word in command.split():
            path.append(_find(specs, "name", word, f"/{command} is not registered"))
            specs = path[-1].get("options", [])
        needed = int(path[0].get("default_member_permissions") or 0)
        offering = installs_offering(path[0], self.channel.context)
        owners = {kind: owner for kind, owner in self._owners().items() if int(kind) in offering}
        if needed & ~self.permissions.value or not owners:
            raise LookupError(f"/{command} is not offered to {self.name} here")
        if missing := [spec["name"] for spec in specs if spec.get("required") and spec["name"] not in values]:
            raise LookupError(f"/{command} needs {missing[0]}")
        options, resolved = [], defaultdict[str, Json](dict)
        for name, value in values.items():
            spec = _find(specs, "name", name, f"/{command} has no option {name}")
            options.append({"name": name, "type": spec["type"], "value": self._option(spec, value, resolved)})
        for spec in reversed(path[1:]):
            options = [{"name": spec["name"], "type": spec["type"], "options": options}]
        data = {"id": path[0]["id"], "name": path[0]["name"], "type": 1, "options": options}
        return self._interact(COMMAND, {**data, "resolved": dict(resolved)}, None, owners)

    def click(self, message: Version, label: str) -> Interaction:
        """Given an old copy of a message, this presses the button as it was then."""
        button = _find(self._controls(message, BUTTON), "label", label, f"no live button {label!r}")
        data = {"custom_id": button["custom_id"], "component_type": BUTTON}
        return self._use_control(message, data)

    def choose(self, message: Version, *labels: str) -> Interaction:
        """Pick options in whichever of the message's selects offers them."""
        for select in self._controls(message, SELECT):
            offered = {option["label"]: option["value"] for option in select["options"]}
            allowed = select.get("min_values", 1) <= len(labels) <= select.get("max_values", 1)
            if allowed and offered.keys() >= set(labels):
                data = {"custom_id": select["custom_id"], "component_type": SELECT}
                return self._use_control(message, {**data, "values": [offered[x] for x in labels]})
        raise LookupError(f"no live select takes {labels}")

    def submit(self, shown: Interaction, *texts: str) -> Interaction:
        """Type into the text inputs of the modal that answered `shown`. The rest keep their defaults."""
        if shown.modal is None or shown.user.name != self.name:
            raise LookupError(f"the bot showed {self.name} no modal")
        typed, rows = iter(texts), []
        for row in shown.modal["components"]:
            [box] = controls([row])
            entry = {"type": box["type"], "custom_id": box.get("custom_id")}
            if box["type"] == TEXT_INPUT:
                entry["value"] = text = next(typed, box.get("value") or "")
                if not (_fits(box, text) if text else not box.get("required", True)):
                    raise LookupError(f"the modal does not take {text!r}")
            else:
                entry["values"] = [each["value"] for each in box.get("options", ()) if each.get("default")]
            held = {"component": entry} if row["type"] == LABEL else {"components": [entry]}
            rows.append({"type": row["type"], **held})
        data = {"custom_id": shown.modal["custom_id"], "components": rows}
        return self._interact(MODAL_SUBMIT, data, shown.source, shown.owners)

    def _owners(self) -> dict[str, str]:
        """The installs through which this person reaches the app here, and whose each is."""
        owners, server = {}, self.channel.server
        if server.has_app if server else self.channel.context == IN_BOT_DM:
            owners[str(SERVER_INSTALL)] = self.channel.guild or "0"
        if self.name in self.world.user_installs:
            owners[str(USER_INSTALL)] = self.data["id"]
        return owners

    def _enter(self) -> None:
        if self.channel.deleted or self.channel.locked:
            raise LookupError("that channel is deleted or locked")
        if self.channel.kind is ChannelType.forum:
            raise LookupError("a forum has only posts: use its .thread()")

    def _controls(self, shown: Version, kind: int) -> list[Json]:
        message = self.channel.by_id.get(shown.id)
        if not message or (message.ephemeral and message.interaction.user.name != self.name):
            raise LookupError(f"{self.name} cannot see that message")
        items = controls(shown.data["components"])
        return [item for item in items if item["type"] == kind and not item.get("disabled")]

    def _use_control(self, shown: Version, data: Json) -> Interaction:
        """Use a control.

        One that was posted through a user's install works for anyone, through that install.
        """
        message = self.channel.by_id[shown.id]
        origin = message.interaction
        owners = origin.owners if origin and origin.is_user_install else self._owners()
        is_stale = all(
            item.get("custom_id") != data["custom_id"] for item in controls(message.data["components"])
        )
        if is_stale and self.world.drops_stale_presses:
            return Interaction(COMPONENT, self, message, owners)
        return self._interact(COMPONENT, data, message, owners)

    def _option(self, spec: Json, value: Any, resolved: dict[str, Json]) -> Any:
        """An option's value as Discord sends it. What an id stands for goes into `resolved`."""
        if spec["type"] == USER_OPTION:
            group, item = "users", self.world.user(value)
            if server := self.channel.server:
                resolved["members"][item["id"]] = {**server.member(item), "permissions": str(PLAY)}
        elif spec["type"] == ROLE_OPTION:
            group, item = "roles", value.payload()
        elif spec["type"] == CHANNEL_OPTION:
            if value.kind.value not in (spec.get("channel_types") or [value.kind.value]):
                raise LookupError(f"option {spec['name']} does not offer a {value.kind} channel")
            group, item = "channels", {**value.payload(), "permissions": str(self.permissions.value)}
        elif spec["type"] == FILE_OPTION:
            group, item = "attachments", self.world.upload(*value)
        else:
            return _plain_option(spec, value)
        resolved[group][item["id"]] = item
        return item["id"]

    def _interact(self, kind: int, data: Json, source: Message | None, owners: dict[str, str]) -> Interaction:
        self._enter()
        channel = self.channel
        asked = Interaction(kind, self, source, owners)
        if not owners or asked.is_revoked:
            raise LookupError("the app is not in that server")
        self.world.by_token[asked.token] = asked
        event = {
            "id": asked.id,
            "token": asked.token,
            "application_id": APP_ID,
            "type": kind,
            "version": 1,
            "data": data,
            "channel_id": channel.id,
            "channel": channel.payload(),
            "app_permissions": str(channel.permissions.value),
            "locale": self.locale,
            "entitlements": [],
            "context": channel.context,
            "authorizing_integration_owners": owners,
            "attachment_size_limit": 10 << 20,
            **self._whereabouts(),
            **({"message": source.payload()} if source else {}),
        }
        self.world.gateway.dispatch(Event("INTERACTION_CREATE", event, channel.guild))
        return asked

    def _whereabouts(self) -> Json:
        """The fields of an interaction that differ between a server and a DM."""
        server = self.channel.server
        if server is None:
            return {"user": self.data}
        return {
            "guild_id": server.id,
            "guild": {"id": server.id, "locale": server.locale, "features": []},
            "guild_locale": server.locale,
            "member": {
                **server.member(self.data),
                "user": self.data,
                "permissions": str(self.permissions.value),
            },
        }


def _find(items: list[Json], key: str, wanted: str, otherwise: str) -> Json:
    for item in items:
        if item.get(key, "").lower() == wanted.lower():
            return item
    raise LookupError(otherwise)


def _fits(spec: Json, value: str | float) -> bool:
    size, unit = (len(value), "length") if isinstance(value, str) else (value, "value")
    least, most = spec.get(f"min_{unit}"), spec.get(f"max_{unit}")
    return (least is None or least <= size) and (most is None or size <= most)


def _plain_option(spec: Json, value: Any) -> Any:
    for choice in spec.get("choices", ()):
        if value == choice["value"] or str(value).lower() == choice["name"].lower():
            return choice["value"]
    if not spec.get("choices") and type(value) in PLAIN_OPTIONS.get(spec["type"], ()) and _fits(spec, value):
        return value
    raise LookupError(f"option {spec['name']} does not take {value!r}")
