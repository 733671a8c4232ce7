"""Contests' cards: where only a token can reach them, across processes, under a crowd, and after a kill."""

import asyncio
import json
import re
from datetime import UTC, datetime, time, timedelta

from tests.loopback import User, run_bot, until
from tests.loopback.limits import TOKEN_LIFE, controls
from tests.loopback.payloads import Clock
from tests.wire.sittings import PATIENCE, Twist, round_of, rows_on, words_on
from tests.wire.stage import AT_ONCE, staged, together

BY_CHANNEL = "send history read edit delete react channel open_dm".split()
DAY = 24 * 3600
BETWEEN_CHECKS = 30  # seconds, at which each of several processes looks for the others' changes
CROWD = 45  # more than any card has room to name


def button(message, action):
    """The label of a message's button whose id begins with an action, or None."""
    items = controls(message.data["components"])
    return next((item["label"] for item in items if f"{item['custom_id']}:".startswith(f"{action}:")), None)


def press(user, message, action):
    label = button(message, action)
    assert label, f"no {action} on {message}"
    return user.click(message, label)


async def expect(holds, what, seconds=PATIENCE):
    return await until(holds, seconds, what)


async def reply_to(asked, action=None):
    """The new message that answers a command or a press, once it has a button for any given action."""

    def find():
        reply = asked.reply
        return reply is not asked.source and reply and (not action or button(reply, action)) and reply

    await asked
    return await expect(find, f"a reply with {action}")


def cards_in(channel, action="challenge.places"):
    return [message for message in channel.from_bot if button(message, action)]


def scores_on(card):
    """Each name's points, whether it has a row of its own or shares a line."""
    return rows_on(card) | {name: int(n) for name, n in re.findall(r"(\w+) \*\*(\d+)\*\*", card.text)}


async def shows(card, scores, seconds=PATIENCE):
    try:
        await expect(lambda: scores_on(card) == scores, f"the card to show {scores}", seconds)
    except TimeoutError as error:
        raise AssertionError(f"{error}: {card}") from None


def words_in(text):
    return set(re.findall(r"[a-z]{3,}", text.lower()))


def solution_on(card):
    return words_in(card.text.partition("```")[2].partition("```")[0])


def ask_for_challenge(user):
    return user.slash("twist start", mode="challenge", seconds=600)


async def challenge(user):
    return await reply_to(ask_for_challenge(user), "challenge.play")


async def daily_card(bot, channel, early=0):
    """Turn the daily post on, and wait for it so many seconds before tomorrow's noon, far from a midnight."""
    await User(channel, "manager", admin=True).slash("settings daily", hour=11)
    await bot.kill()
    noon = datetime.combine(datetime.now(UTC).date() + timedelta(days=1), time(12), UTC)
    channel.world.skip(noon.timestamp() - early - Clock.now())
    await bot.start()
    [card] = await expect(lambda: cards_in(channel, "daily.places"), "the daily post")
    return card


class Try:
    """One player's try at a TextTwist, on a board that only they see."""

    def __init__(self, player, board):
        self.player, self.board, self._rules = player, board, Twist(player.channel)
        self.words, self.found = self._rules.words_for(board), []

    @classmethod
    async def in_channel(cls, card, name):
        player = User(card.channel, name)
        board = await reply_to(press(player, card, "challenge.play"), "guess.ask")
        assert board.ephemeral
        return cls(player, board)

    @classmethod
    async def in_dm(cls, card, name):
        kind = "challenge" if button(card, "challenge.play") else "daily"
        play = "challenge.play" if kind == "challenge" else "daily.play:twist"
        offer = await reply_to(press(User(card.channel, name), card, play), f"{kind}.start")
        player = User(card.channel.world.dm(name), name)
        invitation = player.channel.from_bot[-1]
        assert offer.ephemeral and invitation.id in offer.text
        return cls(player, await reply_to(press(player, invitation, f"{kind}.start"), "guess.ask"))

    @property
    def points(self):
        return sum(map(self._rules.points, self.found))

    @property
    def is_over(self):
        return bool(button(self.board, "review.open"))

    async def guess(self, count=1):
        for word in self.words[len(self.found) :][:count]:
            await self.player.submit(await press(self.player, self.board, "guess.ask"), word)
            self.found.append(word)
            await expect(lambda word=word: word in words_on(self.board), "the find")
        return self

    async def stop(self):
        """This uses only buttons, since a player who hasn't installed the app may have no commands."""
        more = await reply_to(press(self.player, self.board, "more.open"), "race.stop")
        asked = await press(self.player, more, "race.stop")
        question = await expect(lambda: button(asked.reply, "race.give_up") and asked.reply, "a question")
        await press(self.player, question, "race.give_up")
        await expect(lambda: self.is_over, "the final board")
        return self

    async def finish(self, count=1):
        return await (await self.guess(count)).stop()


def guest_places(world):
    """A server without the bot and a group DM, where Ann alone has the app."""
    places = [world.foreign_server(), world.group_dm("ann", "bob", "cy", "di")]
    User(places[0], "ann").install()
    return places


def requests_by_channel(world):
    return {route: world.requests[route] for route in BY_CHANNEL if world.requests[route]}


async def close(user, card):
    places = await reply_to(press(user, card, "challenge.places"), "challenge.close")
    await press(user, places, "challenge.close")


async def reveals(card, words):
    await expect(lambda: solution_on(card) == set(words), "the card to show the words")
    assert not button(card, "challenge.play")


async def settled(stage, count):
    sql = "SELECT 1 FROM tries WHERE points IS NOT NULL"
    await expect(lambda: len(stage.query(sql)) == count, f"{count} tries to be stored as over")


async def test_a_challenge_by_user_install_is_played_and_closed_by_tokens_alone(tmp_path):
    async def play(channel):
        card = await challenge(User(channel, "ann"))
        tries = {name: await Try.in_channel(card, name) for name in ("bob", "cy")}
        bob, cy = tries.values()
        assert bob.words == cy.words
        await bob.guess(6)  # one more than the follow-ups that a token has here
        await together([bob.stop(), cy.guess()])
        await shows(card, {"bob": bob.points})

        # Play brings back a try that has begun, and gives no second one.
        cy.board = await reply_to(press(cy.player, card, "challenge.play"), "guess.ask")
        assert words_on(cy.board) == cy.found
        again = await reply_to(press(bob.player, card, "challenge.play"), "challenge.review")
        assert again.ephemeral and rows_on(again) == {"bob": bob.points}

        await close(User(channel, "ann"), card)
        await expect(lambda: not button(card, "challenge.play"), "the card to close")
        assert not any(map(solution_on, card.versions))
        await cy.finish()
        await reveals(card, bob.words)
        assert scores_on(card) == {name: each.points for name, each in tries.items()}
        assert channel.from_bot == [card]

    async def refused():
        channel = world.foreign_server()
        channel.server.external_apps = False
        refusal = await reply_to(ask_for_challenge(User(channel, "ann")))
        assert refusal.ephemeral and "private" in refusal.text and not refusal.buttons
        assert not stage.query("SELECT 1 FROM contests WHERE guild_id = ?", int(channel.guild))

    async with staged(tmp_path, 1) as stage:
        world = stage.world
        await together([*map(play, guest_places(world)), refused()])
        assert not (requests_by_channel(world) or world.refusals or world.orphans)
        assert stage.query("SELECT * FROM totals WHERE guild_id <> 0") == []


async def test_review_and_practise_work_by_user_install(tmp_path):
    async def play(channel, name):
        card = await challenge(User(channel, "ann"))
        played = await (await Try.in_channel(card, name)).finish()
        review = await reply_to(press(played.player, played.board, "review.open"), "review.practise")
        missed = set(played.words) - set(played.found)
        assert review.ephemeral and words_in(review.text) & missed

        board = await reply_to(press(played.player, review, "review.practise"), "guess.ask")
        [(puzzle,)] = stage.query("SELECT puzzle FROM rounds WHERE id = ?", round_of(board))
        answers = [answer for answer, *_ in json.loads(puzzle)["jumbles"]]
        assert board.ephemeral and set(answers) <= missed
        await played.player.submit(await press(played.player, board, "guess.ask"), answers[0])
        await expect(lambda: answers[0] in words_on(board), "the practised word")
        await shows(card, {name: played.points})
        assert channel.from_bot == [card]

    async with staged(tmp_path, 1) as stage:
        world = stage.world
        await together(map(play, guest_places(world), ("bob", "cy")))
        assert not (requests_by_channel(world) or world.refusals or world.orphans)


async def test_a_press_brings_a_card_up_to_date_that_no_token_could_reach(tmp_path):
    async def press_each(name, action):
        await together(reply_to(press(User(card.channel, name), card, action)) for card in cards)

    async def all_show(*rounds):
        await together(
            shows(card, {each.player.name: each.points for each in tries})
            for card, *tries in zip(cards, *rounds, strict=True)
        )

    async with staged(tmp_path, 1) as stage:
        world = stage.world
        cards = [await challenge(User(channel, "ann")) for channel in guest_places(world)]
        bobs, cys = [await together(Try.in_channel(card, name) for card in cards) for name in ("bob", "cy")]
        await together(each.guess() for each in (*bobs, *cys))

        # A restart loses the cards' tokens.
        await stage.bot.restart()
        await together(bob.stop() for bob in bobs)
        assert not any(map(scores_on, cards))
        await press_each("di", "challenge.places")
        await all_show(bobs)

        # The other tries run out of time while the bot is dead.
        await stage.bot.kill()
        world.skip(TOKEN_LIFE)
        await stage.bot.start()
        await settled(stage, 4)
        await all_show(bobs)
        await press_each("di", "challenge.places")
        await all_show(bobs, cys)

        # One is closed early, when its token has expired, and the other by the end of its day.
        ann = User(cards[0].channel, "ann")
        places = await reply_to(press(ann, cards[0], "challenge.places"), "challenge.close")
        world.skip(TOKEN_LIFE)
        await press(ann, places, "challenge.close")
        world.skip(DAY)
        assert all(button(card, "challenge.play") for card in cards)
        await press_each("di", "challenge.play")
        await together(reveals(card, bob.words) for card, bob in zip(cards, bobs, strict=True))
        await all_show(bobs, cys)
        assert len(stage.query("SELECT 1 FROM tries")) == 4
        assert not (requests_by_channel(world) or world.refusals)


async def test_a_try_in_a_dm_reaches_a_card_that_another_process_keeps(tmp_path):
    async def play(card, name):
        played = await (await Try.in_dm(card, name)).finish(2)
        await shows(card, {name: played.points}, BETWEEN_CHECKS + PATIENCE)
        return played

    async with (
        staged(tmp_path, 2, shards=2, SHARD_COUNT="2", SHARD_IDS="0") as stage,
        run_bot(stage.world, tmp_path, SHARD_COUNT="2", SHARD_IDS="1") as other,
    ):
        world = stage.world
        [channel] = [each for each in world.channels if each.shard(2) == 1]
        # The checks fall on whole half minutes, so this brings the next one close.
        cards = [await daily_card(other, channel, early=10), await challenge(User(channel, "ann"))]
        await together(map(play, cards, ("bob", "cy")))
        assert channel.from_bot == cards and not world.refusals
        assert "Traceback" not in other.log


async def test_a_crowd_that_finishes_together_shares_a_few_edits(tmp_path):
    async def begin(card, name):
        async with starting:
            return await Try.in_dm(card, name)

    async def crowd_at(card, prefix):
        tries = await together(begin(card, f"{prefix}{number}") for number in range(CROWD))
        for each in tries:
            each.found = each.words[:1]
        await together(each.player.slash("guess", word=each.found[0]) for each in tries)
        return tries

    def counted_on(card):
        more = re.search(r"(\d+) more", card.text)
        return len(scores_on(card)) + (int(more[1]) if more else 0)

    async with staged(tmp_path, 2) as stage:
        world, starting = stage.world, asyncio.Semaphore(AT_ONCE)
        # The daily post is edited in its channel, at an old message's pace, and the other by token.
        cards = [await daily_card(stage.bot, stage.channel()), await challenge(User(stage.channel(), "ann"))]
        cards[0].grow_old()
        crowds = await together(map(crowd_at, cards, ("early", "keen")))
        assert not any(map(scores_on, cards))

        # They come in a stream, because tries that end in one commit would share an edit in any case.
        for pair in zip(*crowds, strict=True):
            for each in pair:
                each.player.slash("twist stop")
            await asyncio.sleep(0.08)
        for card, crowd in zip(cards, crowds, strict=True):
            await expect(lambda card=card: counted_on(card) == CROWD, "the card to count everyone")
            assert scores_on(card).items() <= {each.player.name: each.points for each in crowd}.items()
            assert len(scores_on(card)) > CROWD // 2
            assert len(card.versions) <= CROWD // 5
            assert card.channel.from_bot == [card]
        assert not world.refusals


async def test_a_kill_while_a_card_is_posted_leaves_one_card(tmp_path):
    async def play(channel):
        [card] = await expect(lambda: cards_in(channel), "a card")
        bob = await (await Try.in_channel(card, "bob")).finish()
        await shows(card, {"bob": bob.points})
        assert cards_in(channel) == [card]

    async with staged(tmp_path, 3) as stage:
        world = stage.world
        world.closed_dms.add("bob")
        unsent, unconfirmed, twice = world.channels
        guest = guest_places(world)[0]
        hangs = [
            world.faults.hang("callback", channel=channel, after=channel in (unconfirmed, guest))
            for channel in (unsent, unconfirmed, twice, guest)
        ]
        for hang in hangs:
            ask_for_challenge(User(hang.channel, "ann"))
        await expect(lambda: all(hang.hits for hang in hangs), "the cards to be sent")
        await stage.bot.kill()
        assert [len(cards_in(hang.channel)) for hang in hangs] == [0, 1, 0, 1]

        # The second kill comes when the bot has posted a missing card, and hasn't heard that it has.
        second = world.faults.hang("send", channel=twice, after=True)
        await stage.bot.start()
        await expect(lambda: second.hits and cards_in(twice), "the card to be posted in its channel")
        await stage.bot.kill()
        world.skip(10 * 60)  # so that Discord has forgotten the post's nonce
        await stage.bot.start()
        sql = "SELECT 1 FROM contest_cards WHERE message_id <> 0 AND is_guest = 0"
        await expect(lambda: len(stage.query(sql)) == 3, "the bot to find its cards")
        await together(play(hang.channel) for hang in hangs)
        assert set(world.refusals) == {"403 direct messages closed"}


async def test_a_kill_as_a_try_ends_leaves_its_card_right(tmp_path):
    async with staged(tmp_path, 5) as stage:
        world = stage.world
        post = await daily_card(stage.bot, stage.channel())
        cards = [*[await challenge(User(stage.channel(), "ann")) for _ in range(4)], post]
        tries = [await Try.in_dm(card, f"player{number}") for number, card in enumerate(cards)]
        await together(each.guess() for each in tries)

        # The kill finds a final board unsent, two cards' edits unsent, and one edit unconfirmed. The last
        # try runs out of time while the bot is dead.
        unshown, unedited, unconfirmed, timed_out, daily = tries
        edits = "edit token_edit"
        hangs = [
            world.faults.hang(edits, channel=unshown.player.channel, times=None),
            world.faults.hang(edits, channel=cards[1].channel),
            world.faults.hang(edits, channel=cards[2].channel, after=True),
            world.faults.hang(edits, channel=cards[4].channel),
        ]
        for each in (unshown, unedited, unconfirmed, daily):
            each.player.slash("twist stop")
        await expect(lambda: all(hang.hits for hang in hangs), "the edits to be sent")
        await settled(stage, 4)
        await stage.bot.kill()
        assert not (scores_on(cards[1]) or scores_on(cards[4]) or timed_out.is_over)

        world.faults.clear()
        world.skip(16 * 60)
        await stage.bot.start()
        for card, each in zip(cards, tries, strict=True):
            await shows(card, {each.player.name: each.points})
            await expect(lambda each=each: each.is_over, "the final board")
            assert card.channel.from_bot == [card]
        assert not world.refusals


async def test_no_try_begins_once_the_words_are_shown(tmp_path):
    async with staged(tmp_path, 1) as stage:
        world, channel = stage.world, stage.channel()
        world.closed_dms.add("bob")
        card = await challenge(User(channel, "ann"))
        invitation = world.faults.hang("send", channel=world.dm("bob"))
        asked = press(User(channel, "bob"), card, "challenge.play")
        await expect(lambda: invitation.hits, "the invitation to be sent")
        await close(User(channel, "ann"), card)
        await expect(lambda: solution_on(card), "the card to show the words")
        invitation.release()
        assert not button(await reply_to(asked), "guess.ask")
        assert not stage.query("SELECT 1 FROM tries")


async def test_a_card_that_is_deleted_during_an_edit_is_posted_again(tmp_path):
    async with staged(tmp_path, 1) as stage:
        channel = stage.channel()
        card = await challenge(User(channel, "ann"))
        bob = await (await Try.in_dm(card, "bob")).guess()
        edit = stage.world.faults.hang("edit token_edit", channel=channel, after=True)
        await bob.stop()
        await expect(lambda: edit.hits, "the card to be edited")
        card.delete()
        await User(channel, "ann").slash("leaderboard")  # by its answer, the bot has heard of the deletion
        edit.release()
        [new] = await expect(lambda: cards_in(channel), "a new card")
        assert scores_on(new) == {"bob": bob.points}


async def test_a_card_by_user_install_that_is_first_pressed_days_later_shows_the_words(tmp_path):
    async with staged(tmp_path, 1) as stage:
        world = stage.world
        card = await challenge(User(guest_places(world)[0], "ann"))
        await challenge(User(stage.channel(), "ann"))
        await stage.bot.kill()
        world.skip(7 * DAY)
        await stage.bot.start()
        sql = "SELECT 1 FROM contest_cards WHERE is_guest = 0"
        await expect(lambda: not stage.query(sql), "old cards to be forgotten")
        await press(User(card.channel, "bob"), card, "challenge.play")
        await expect(lambda: solution_on(card), "the card to show the words")
        assert not button(card, "challenge.play")


async def test_a_refused_challenge_saves_no_defaults(tmp_path):
    async with staged(tmp_path, 1) as stage:
        ann = User(stage.world.foreign_server(), "ann").install()
        ann.channel.server.external_apps = False
        assert not (await reply_to(ann.slash("twist start", mode="challenge", save=True))).buttons
        assert button(await reply_to(ann.slash("twist start")), "guess.ask")


async def test_a_card_in_an_archived_thread_is_not_tried_every_minute(tmp_path):
    async with staged(tmp_path, 1) as stage:
        world, thread = stage.world, stage.channel().thread()
        await challenge(User(thread, "ann"))
        await expect(lambda: stage.query("SELECT 1 FROM contest_cards WHERE message_id <> 0"), "its id")
        await stage.bot.kill()
        thread.archive()
        world.skip(DAY)
        await stage.bot.start()
        sql = "SELECT 1 FROM contest_cards WHERE changes_shown > 0 AND shows = '' AND due_at > ?"
        soon = 1000 * (Clock.now() + 10 * 60)
        await expect(lambda: stage.query(sql, soon), "the card to be put off")
        assert world.refusals == {"400 thread archived": 1}
