"""Discord's buttons, menus and forms, as the JSON that the page draws, and the page's answers to them."""

from collections.abc import Iterator, Sequence
from typing import Any

from discord import ButtonStyle, ChannelType, TextStyle
from discord import ComponentType as Type

from cli.demo.files import read_files
from cli.demo.markdown import to_html
from cli.demo.world import Entity, Json, Seat, World

MENU_KINDS: dict[int, str] = {
    Type.user_select.value: "user",
    Type.role_select.value: "role",
    Type.mentionable_select.value: "mentionable",
    Type.channel_select.value: "channel",
}


def controls_in(components: Sequence[Json]) -> Iterator[Json]:
    """Everything in a message or a form that can be pressed or filled in."""
    for component in components:
        if "custom_id" in component:
            yield component
        yield from controls_in(_children(component))


def _children(component: Json) -> list[Json]:
    return [component["component"]] if "component" in component else component.get("components", [])


def rows_view(rows: Sequence[Json], world: World, seat: Seat) -> list[list[Json]]:
    return [[_control(control, world, seat) for control in _children(row)] for row in rows]


def form_view(modal: Json, world: World, seat: Seat) -> Json:
    fields = []
    for part in modal["components"]:
        if part["type"] == Type.text_display.value:
            fields.append({"kind": "note", "html": to_html(part["content"], world)})
        for box in _children(part):
            # A box has its label from the part around it, or in the older layout, of its own.
            words = {"label": part.get("label") or box.get("label"), "description": part.get("description")}
            fields.append(_control(box, world, seat) | words | {"required": box.get("required", True)})
    return {"title": modal["title"], "fields": fields}


def simcord_value(control: Json, answer: Any, world: World, seat: Seat) -> Any:
    """Convert the page's answer for a control to what SimCord expects."""
    kind = control.get("type")
    if kind in MENU_KINDS:
        return [entity for entity in _entities(control, world, seat) if str(entity.id) in answer]
    if kind == Type.radio_group.value:
        return answer[0] if answer else None
    return read_files(answer) if kind == Type.file_upload.value else answer


def _control(control: Json, world: World, seat: Seat) -> Json:
    kind = control["type"]
    view = {"id": control.get("custom_id"), "disabled": control.get("disabled", False)}
    if kind == Type.button.value:
        style = ButtonStyle(control["style"]).name
        label, emoji = control.get("label"), _emoji(control)
        return view | {
            "kind": "button",
            "label": label,
            "emoji": emoji,
            "style": style,
            "url": control.get("url"),
        }
    if kind == Type.text_input.value:
        return view | {
            "kind": "paragraph" if control.get("style") == TextStyle.paragraph.value else "line",
            "placeholder": control.get("placeholder"),
            "value": control.get("value"),
            "least": control.get("min_length"),
            "most": control.get("max_length"),
        }
    counts = _counts(control)
    if kind in MENU_KINDS or kind == Type.select.value:
        return view | {
            "kind": "menu",
            "placeholder": control.get("placeholder") or "Make a selection",
            "options": _options(control, world, seat),
            **counts,
        }
    if kind in (Type.radio_group.value, Type.checkbox_group.value):
        return view | {"kind": "choices", "options": _options(control, world, seat), **counts}
    if kind == Type.checkbox.value:
        return view | {"kind": "checkbox", "default": control.get("default", False)}
    if kind == Type.file_upload.value:
        return view | {"kind": "files", **counts}
    return {"kind": "note", "html": f"The demo can't show a control of type {kind:d}."}


def _counts(control: Json) -> Json:
    """How many values a player may give. discord.py sends a limit that isn't set as null, or not at all."""
    least = control.get("min_values")
    usual_most = len(control["options"]) if control["type"] == Type.checkbox_group.value else 1
    return {"least": 1 if least is None else least, "most": control.get("max_values") or usual_most}


def _options(menu: Json, world: World, seat: Seat) -> list[Json]:
    if menu["type"] in MENU_KINDS:
        chosen = {str(default["id"]) for default in menu.get("default_values") or ()}
        sigil = "#" if menu["type"] == Type.channel_select.value else "@"
        return [
            {"label": f"{sigil}{entity.name}", "value": str(entity.id), "default": str(entity.id) in chosen}
            for entity in _entities(menu, world, seat)
        ]
    return [option | {"emoji": _emoji(option)} for option in menu["options"]]


def _entities(menu: Json, world: World, seat: Seat) -> list[Entity]:
    """The members, roles or channels that a menu offers. The demo has only text channels."""
    if (channel_types := menu.get("channel_types")) and ChannelType.text.value not in channel_types:
        return []
    return world.entities(MENU_KINDS[menu["type"]], seat)


def _emoji(part: Json) -> str | None:
    return (part.get("emoji") or {}).get("name")
