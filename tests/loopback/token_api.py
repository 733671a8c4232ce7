"""The REST routes that use an interaction's token. Each is the method of the same name."""

import time

from tests.loopback.limits import USER_INSTALL_FOLLOW_UPS, Refused, check_body
from tests.loopback.messages import MODAL_SUBMIT, Interaction, Message
from tests.loopback.payloads import APP_ID, EPHEMERAL, LOADING, Json, reply_fields
from tests.loopback.routes import Call
from tests.loopback.world import World
from tests.loopback.writing import post, update

REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, MODAL = 4, 5, 6, 7, 9


class TokenApi:
    def __init__(self, world: World) -> None:
        self.world = world

    def callback(self, call: Call) -> Json:
        asked = self.world.by_token.get(call.path["token"])
        if asked is None or asked.late:
            raise Refused(404, 10062, "interaction answered late")
        if asked.answered_at is not None:
            raise Refused(400, 40060, "interaction answered twice")
        kind = call.body["type"]
        self._answer(asked, kind, call.body.get("data") or {})
        asked.answered_at = time.monotonic()
        about: Json = {"id": asked.id, "type": asked.kind}
        resource: Json = {"type": kind}
        if message := asked.message:
            about["response_message_id"] = message.id
            about["response_message_loading"] = message.loading
            about["response_message_ephemeral"] = message.ephemeral
            if kind in (REPLY, UPDATE):
                resource["message"] = message.payload()
        return {"interaction": about, "resource": resource}

    def follow_up(self, call: Call) -> Json:
        asked = self._interaction(call)
        if (first := asked.message) and first.loading and not first.deleted:
            return update(first, call.body)
        if asked.is_user_install and len(asked.follow_ups) >= USER_INSTALL_FOLLOW_UPS:
            raise Refused(400, 40094, "follow-ups used up")
        asked.follow_ups.append(self._respond(asked, call.body, replies_to=asked.message))
        return asked.follow_ups[-1].payload()

    def token_read(self, call: Call) -> Json:
        return self._token_message(call).payload()

    def token_edit(self, call: Call) -> Json:
        return update(self._token_message(call), call.body)

    def token_delete(self, call: Call) -> None:
        self._token_message(call).delete()

    def _answer(self, asked: Interaction, kind: int, data: Json) -> None:
        if kind == REPLY:
            asked.message = self._respond(asked, data)
        elif kind == DEFER_REPLY:
            asked.message = self._respond(asked, {"flags": data.get("flags", 0) | LOADING})
        elif kind in (DEFER_UPDATE, UPDATE) and asked.source:
            if kind == UPDATE:
                update(asked.source, data)
            asked.message = asked.source
        elif kind == MODAL and asked.kind != MODAL_SUBMIT:
            check_body(data)
            asked.modal = data
        else:
            raise Refused(400, 50035, f"callback {kind} cannot answer interaction {asked.kind}")

    def _respond(self, asked: Interaction, body: Json, replies_to: Message | None = None) -> Message:
        origin = {"id": asked.id, "type": asked.kind, "user": asked.user.data}
        origin["authorizing_integration_owners"] = asked.owners
        fields = {"webhook_id": APP_ID, "application_id": APP_ID, "interaction_metadata": origin}
        if replies_to:
            origin["original_response_message_id"] = replies_to.id
            fields |= reply_fields(replies_to.data)
        if asked.is_forced_private:
            body = {**body, "flags": (body.get("flags") or 0) | EPHEMERAL}
        message = post(asked.user.channel, body, interaction=asked, **fields)
        message.replies_to = replies_to
        return message

    def _interaction(self, call: Call) -> Interaction:
        asked = self.world.by_token.get(call.path["token"])
        if asked is None or asked.answered_at is None or asked.is_revoked:
            raise Refused(404, 10015, "unknown webhook")
        if asked.age > asked.life:
            raise Refused(401, 50027, "token expired")
        return asked

    def _token_message(self, call: Call) -> Message:
        """The message in a request. A token can reach only its original response and its own follow-ups."""
        asked, wanted = self._interaction(call), call.path["message"]
        message = asked.message if wanted == "@original" else asked.user.channel.by_id.get(wanted)
        if (
            message is None
            or message.deleted
            or not (message is asked.message or message.interaction is asked)
        ):
            raise Refused(404, 10008, "unknown message")
        return message
