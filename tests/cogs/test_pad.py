import asyncio
from itertools import permutations
from types import SimpleNamespace

import discord
import pytest

from cogs.rounds import pad as pads
from cogs.rounds.pad import ENTER, MAX_TAPS, PAD_SECONDS, UNDO, Keypad, Pad, Pads
from cogs.ui.screen import Button, Screen
from tests.club import controls_of, text_of


def ids_of(message):
    return sorted(control.custom_id for control in controls_of(message))


async def test_a_twist_has_a_pad_whose_ids_outlast_taps_shuffles_and_restarts(club, ann):
    await ann.slash("twist start", letters="docile")
    pad = (await ann.press("Spell")).response
    ids = ids_of(pad)
    for key in "COO":
        await ann.press(key, pad)
    await ann.press("Twist")
    await club.restart()
    await ann.press("D", pad)
    assert "C O D _" in text_of(pad) and ids_of(pad) == ids
    await ann.press("Enter", pad)
    await ann.press("Enter", pad)
    assert "COD +1" in text_of(pad) and "ann **1**" in ann.sees
    assert club.rows("SELECT kind FROM moves") == [("shuffle",), ("find",)]


async def test_the_buttons_of_release_1_0_0_still_work(club, ann):
    await ann.slash("wheel start", word="education", centre="a")
    wheel = club.game(ann)
    [(round_id,)] = club.rows("SELECT id FROM rounds")
    ann = ann.at(club.guild.create_text_channel("aside"))  # beside the board they would pass for strays
    channel = club.env.bot.get_channel(ann.channel.id)
    for shown, action, expected in (
        ("C A _", "key:{}:3:cat", "C A T _"),
        ("C A _", "key:{}:undo:c", "C _"),
        ("C A T _", "enter:{}:cat", "CAT +1"),
    ):
        old = Screen("", rows=((Button("Old", "wheel." + action.format(round_id)),),))
        await channel.send(f"```\n{shown}\n```", view=old.view())
        await ann.press("Old", ann.messages[-1])
        assert expected in text_of(ann.messages[-1])
    for action in ("hint", "spell"):
        await channel.send(
            "Old", view=Screen("", rows=((Button("Old", f"wheel.{action}:{round_id}"),),)).view()
        )
        await ann.press("Old", ann.messages[-1])
    assert len(wheel.hints) == 1 and "Press letters" in text_of(ann.messages[-1])


def test_taps_spell_the_same_in_whatever_order_they_arrive():
    for taps in permutations(enumerate(["t", "r", UNDO, "e", ENTER, "e"])):
        pad = Pad(Keypad("recent"), "")
        for tap in taps:
            pad.tap(*tap)
        assert (pad.word(before=4), pad.word()) == ("te", "e")


def test_old_taps_are_folded_away_without_changing_the_word():
    pad = Pad(Keypad("recent"), "")
    for tap in enumerate(["t", *["e", UNDO] * MAX_TAPS, "e", "e", "e"]):
        pad.tap(*tap)
    assert pad.word() == "tee"


def test_pads_are_bounded_and_expire(monkeypatch):
    monkeypatch.setattr(pads, "MAX_PADS", 3)
    now = 0
    monkeypatch.setattr(pads, "time", SimpleNamespace(monotonic=lambda: now))
    store = Pads()
    for number in range(5):
        store.of(SimpleNamespace(id=number, content=""), Keypad("recent"))
    assert len(store) == 3
    now = PAD_SECONDS + 1
    store.of(SimpleNamespace(id=9, content=""), Keypad("recent"))
    assert len(store) == 1


@pytest.mark.parametrize("first_fails", [False, True])
async def test_taps_during_a_slow_edit_share_the_next_one(monkeypatch, first_fails):
    shown, acknowledged, is_free = [], [], asyncio.Event()

    async def update(interaction, screen):
        await is_free.wait()
        shown.append(screen.text)
        if first_fails and interaction.id == 0:
            raise discord.HTTPException(SimpleNamespace(status=503, reason=""), "")

    async def acknowledge(interaction):
        acknowledged.append(interaction.id)

    monkeypatch.setattr(pads, "replies", SimpleNamespace(update=update, acknowledge=acknowledge))
    pad, handlers = Pad(Keypad("recent"), ""), []
    for number, letter in enumerate("recent"):
        pad.tap(number, letter)
        handlers.append(asyncio.create_task(pad.show(SimpleNamespace(id=number), lambda: Screen(pad.word()))))
        await asyncio.sleep(0)
    is_free.set()
    await asyncio.gather(*handlers)
    assert (shown, acknowledged) == (["r", "recent"], [1, 2, 3, 4, 5])
