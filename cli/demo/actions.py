"""Carries out requests from the demo's browser tabs, by acting as a member of the simulated server."""

import logging
from collections import OrderedDict

from simcord import BackendError, InteractionResult, ResponseMessage, SetupError
from simcord.backend.models import Message

from cli.demo.commands import FileNeeded, parse
from cli.demo.controls import controls_in, form_view, simcord_value
from cli.demo.downtime import why_too_late
from cli.demo.files import File, read_files
from cli.demo.world import Json, Seat, World
from engine.errors import InputError

log = logging.getLogger(__name__)

MAX_MESSAGE_LENGTH = 2000
OUTCOMES_KEPT = 5000  # how many requests' outcomes are kept, to answer repeats


class ControlGone(InputError):
    """The button, menu or form that the player used is no longer there."""


class Actions:
    def __init__(self, world: World) -> None:
        self._world = world
        self._outcomes: OrderedDict[str, Json] = OrderedDict()
        # The open forms (Discord's modals), by the id of the request that opened each.
        self._forms: dict[str, InteractionResult] = {}

    async def perform(self, request_id: str, request: Json) -> Json:
        """Carry out a request, and return its outcome, which may hold an `error`, a `notice` or a `form`.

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
            return await self._outcome_of(request_id, seat, request)
        except InputError as error:
            return {"error": str(error), "wants_file": isinstance(error, FileNeeded)}
        except (SetupError, BackendError) as error:
            return {"error": f"Discord would refuse that: {error}"}
        except Exception:
            # Without an answer, the tab would send the same request for ever.
            log.exception("The demo could not carry out a request")
            return {"error": "The demo could not do that. Its terminal says why."}

    async def _outcome_of(self, request_id: str, seat: Seat, request: Json) -> Json:
        # This comes first, so that a guess which ends its round isn't taken for one that came after the end.
        too_late = await self._why_too_late(seat, request)
        try:
            result = await self._act(seat, request)
        except ControlGone as gone:
            raise InputError(too_late or str(gone)) from None
        if result and result.modal:
            self._forms[request_id] = result
            return {"form": form_view(result.modal, self._world, seat)}
        if result and not result.acknowledged:
            return {"error": "The bot did not respond."}
        is_guess = result and result.response and self._world.commands_used.get(result.response.id) == "guess"
        return {"notice": too_late} if is_guess and too_late else {}

    async def _why_too_late(self, seat: Seat, request: Json, text: str | None = None) -> str | None:
        """A request's `made_at` is when the player made it, in seconds on the host's clock."""
        if not isinstance(made_at := request.get("made_at"), int | float):
            return None
        return await why_too_late(self._world, seat, self._world.seconds_since(made_at), text)

    async def _act(self, seat: Seat, request: Json) -> InteractionResult | None:
        match request:
            case {"kind": "line", "text": str(line)} if line.lstrip().startswith("/"):
                return await self._command(seat, line, read_files(request.get("files", ())))
            case {"kind": "line", "text": str(line)}:
                note = await self._why_too_late(seat, request, line)
                message_id = await self._send_message(seat, line, read_files(request.get("files", ())))
                if note:
                    self._world.late_notes[message_id] = note
            case {"kind": "press", "message": str(message_id), "button": str(button)}:
                return await self._press(seat, message_id, button, request.get("label"))
            case {"kind": "choose", "message": str(message_id), "menu": str(menu_id), "values": list(values)}:
                message, menu = self._find_control(seat, message_id, menu_id)
                return await seat.actor.select(
                    message, simcord_value(menu, values, self._world, seat), custom_id=menu_id
                )
            case {"kind": "submit", "form": str(form_id), "values": dict(answers)}:
                return await self._submit(seat, form_id, answers, request.get("button"))
            case {"kind": "rival", "on": bool(is_on)}:
                self._world.has_rival = is_on
                self._world.notify()
            case _:
                raise InputError("The demo doesn't know that request. Reload the page.")
        return None

    async def _send_message(self, seat: Seat, text: str, files: list[File]) -> int:
        if files:
            raise InputError(
                "A file goes with a command that takes one. Type the command, or remove the file."
            )
        if len(text) > MAX_MESSAGE_LENGTH:
            raise InputError(f"A message holds at most {MAX_MESSAGE_LENGTH:,} characters.")
        if seat.is_dm:
            return (await seat.member.send_dm(text)).id
        return (await seat.member.send(seat.channel, text)).id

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

    async def _submit(self, seat: Seat, form_id: str, answers: Json, button: str | None) -> InteractionResult:
        """Submit a form. If it has been lost, press the `button` that opened it, and submit the new one.

        A form is lost in a restart. SimCord also refuses one whose message has been deleted, as when a board
        moves down the channel.
        """
        if form := self._forms.pop(form_id, None):
            try:
                return await self._fill_in(seat, form, answers)
            except BackendError:
                if not button:
                    raise
        if button and (form := await self._press(seat, "", button)).modal:
            return await self._fill_in(seat, form, answers)
        raise ControlGone("That form has closed.")

    async def _fill_in(self, seat: Seat, form: InteractionResult, answers: Json) -> InteractionResult:
        boxes = {box["custom_id"]: box for box in controls_in((form.modal or {})["components"])}
        values = {
            name: simcord_value(boxes.get(name, {}), answer, self._world, seat)
            for name, answer in answers.items()
        }
        result: InteractionResult = await seat.actor.submit_modal(form, values)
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
        raise ControlGone("That is no longer on offer: its message has changed.")
