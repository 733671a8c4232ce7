"""Carries out requests from the demo's browser tabs, by acting as a member of the simulated server."""

import logging
from base64 import b64decode
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any

from simcord import BackendError, InteractionResult, ResponseMessage, SetupError
from simcord.backend.models import Message

from cli.demo.commands import File, FileNeeded, parse
from cli.demo.controls import MENU_KINDS, controls_in, form_view
from cli.demo.world import Json, Seat, World
from engine.errors import InputError

log = logging.getLogger(__name__)

MAX_MESSAGE_LENGTH = 2000
MAX_FILE_BYTES = 10 * 2**20
OUTCOMES_KEPT = 5000  # how many requests' outcomes are kept, to answer repeats


@dataclass(frozen=True, slots=True)
class OpenForm:
    # A form (a Discord modal) that the bot has opened and the player has not yet submitted.
    shown: InteractionResult
    button: str | None  # the id of the button that opened it, if one did


class Actions:
    def __init__(self, world: World) -> None:
        self._world = world
        self._outcomes: OrderedDict[str, Json] = OrderedDict()
        self._forms: dict[str, OpenForm] = {}  # by the id of the request that opened each

    async def perform(self, request_id: str, request: Json) -> Json:
        """Carry out a request, and return its outcome, which may hold an `error` or a `form` to show.

        After its socket drops, a tab resends every request that had no answer. So a repeated `request_id` is
        not carried out again: it gets the outcome of the first.
        """
        async with self._world.turn(str(request.get("locale"))):
            if request_id not in self._outcomes:
                self._outcomes[request_id] = await self._attempt(request_id, request)
                if len(self._outcomes) > OUTCOMES_KEPT:
                    self._forms.pop(self._outcomes.popitem(last=False)[0], None)
            return self._outcomes[request_id]

    async def _attempt(self, request_id: str, request: Json) -> Json:
        try:
            seat = self._world.seat(str(request.get("member")), str(request.get("channel")))
            result = await self._act(seat, request)
        except InputError as error:
            return {"error": str(error), "wants_file": isinstance(error, FileNeeded)}
        except (SetupError, BackendError) as error:
            return {"error": f"Discord would refuse that: {error}"}
        except Exception:
            # Without an answer, the tab would send the same request for ever.
            log.exception("The demo could not carry out a request")
            return {"error": "The demo could not do that. Its terminal says why."}
        if result and result.modal:
            self._forms[request_id] = OpenForm(result, request.get("button"))
            return {"form": form_view(result.modal, self._world, seat)}
        if result and not result.acknowledged:
            return {"error": "The bot did not respond."}
        return {}

    async def _act(self, seat: Seat, request: Json) -> InteractionResult | None:
        match request:
            case {"kind": "line", "text": str(line)} if line.lstrip().startswith("/"):
                return await self._command(seat, line, _files(request))
            case {"kind": "line", "text": str(line)}:
                await self._send_message(seat, line, _files(request))
            case {"kind": "press", "message": str(message_id), "button": str(button)}:
                return await self._press(seat, message_id, button, request.get("label"))
            case {"kind": "choose", "message": str(message_id), "menu": str(menu_id), "values": list(values)}:
                message, menu = self._find_control(seat, message_id, menu_id)
                return await seat.actor.select(
                    message, self._simcord_value(seat, menu, values), custom_id=menu_id
                )
            case {"kind": "submit", "form": str(form_id), "values": dict(answers)}:
                return await self._submit(seat, form_id, answers)
            case {"kind": "rival", "on": bool(is_on)}:
                self._world.has_rival = is_on
                self._world.notify()
            case _:
                raise InputError("The demo doesn't know that request. Reload the page.")
        return None

    async def _send_message(self, seat: Seat, text: str, files: list[File]) -> None:
        if files:
            raise InputError(
                "A file goes with a command that takes one. Type the command, or remove the file."
            )
        if len(text) > MAX_MESSAGE_LENGTH:
            raise InputError(f"A message holds at most {MAX_MESSAGE_LENGTH:,} characters.")
        if seat.is_dm:
            await seat.member.send_dm(text)
        else:
            await seat.member.send(seat.channel, text)

    async def _command(self, seat: Seat, line: str, files: list[File]) -> InteractionResult:
        command, values = parse(line, files, self._world, seat)
        result: InteractionResult
        if seat.is_dm:
            result = await seat.member.user.slash(command.name, **values)
        else:
            result = await seat.member.slash(seat.channel, command.name, **values)
        if result.response:
            self._world.commands_used[result.response.id] = command.name
        return result

    async def _press(
        self, seat: Seat, message_id: str, button_id: str, label: object = None
    ) -> InteractionResult:
        message, button = self._find_control(seat, message_id, button_id, label)
        result: InteractionResult = await seat.actor.click(message, custom_id=button["custom_id"])
        return result

    async def _submit(self, seat: Seat, form_id: str, answers: Json) -> InteractionResult:
        if not (form := self._forms.pop(form_id, None)):
            raise InputError("That form has closed.")
        boxes = {box["custom_id"]: box for box in controls_in((form.shown.modal or {})["components"])}
        values = {
            name: self._simcord_value(seat, boxes.get(name, {}), answer) for name, answer in answers.items()
        }
        result: InteractionResult
        try:
            result = await seat.actor.submit_modal(form.shown, values)
        except BackendError:
            if not form.button:
                raise
            # SimCord refuses a form whose message has been deleted, as when a board moves down the channel.
            result = await seat.actor.submit_modal(await self._press(seat, "", form.button), values)
        return result

    def _find_control(
        self, seat: Seat, message_id: str, control_id: str, label: object = None
    ) -> tuple[ResponseMessage, Json]:
        """Find the enabled control that the player used, and the message that holds it.

        The message may have changed since the tab drew it. If it is gone, every message is searched for the
        control's id. If it was edited and the id is gone, a control with the same label is used.
        """
        newest_first = self._world.messages(seat)[::-1]
        named = [message for message in newest_first if str(message.id) == message_id]

        def having(key: str, value: object, messages: list[Message]) -> list[tuple[Message, Json]]:
            return [
                (m, c) for m in messages for c in controls_in(m.components) if value and c.get(key) == value
            ]

        found = having("custom_id", control_id, named or newest_first) or having("label", label, named)
        for message, control in found:
            if not control.get("disabled"):
                return ResponseMessage(self._world.env, message), control
        raise InputError("That is no longer on offer: its message has changed.")

    def _simcord_value(self, seat: Seat, control: Json, answer: Any) -> Any:
        """Convert an answer to what SimCord expects.

        A menu of members, roles or channels needs those objects in place of their ids.
        """
        if kind := MENU_KINDS.get(control.get("type", 0)):
            return [entity for entity in self._world.entities(kind, seat) if str(entity.id) in answer]
        return answer


def _files(request: Json) -> list[File]:
    files = [(str(file["name"]), b64decode(file["base64"])) for file in request.get("files", ())]
    for name, data in files:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{name} is too large. Discord takes files of up to {MAX_FILE_BYTES >> 20} MB.")
    return files
