"""Short ways to play the dailies. The clock begins on Thursday 1 January 2026, at midnight UTC."""

from tests.club import check_limits, posts, text_of, told


async def begin(player, game="twist"):
    """Ask in the server, and press Start in the DM."""
    assert "DM" in told(await player.slash("daily", game=game))
    await player.dm.press("Start", player.dm.messages[-1])
    return player.club.game(player.dm)


async def score(player, points):
    """Finish the daily TextTwist with some three-letter words, which score a point each."""
    twist = await begin(player)
    words = [word for word in twist.words.board if len(word) == 3][:points]
    assert len(words) == points
    await player.dm.say(*words or ["hello there"])
    await player.dm.give_up()
    return twist


async def go_to_day(club, day, time="09:30"):
    await club.restart(until=f"2026-01-{day:02}T{time}:00Z")
    await club.wait(2)


def card_text(reader):
    card = posts(reader, "Dailies")[-1]
    check_limits(card)
    return text_of(card)
