import re

import pytest

from data.jotto import load_computer
from data.lists import commonest_first
from engine.games.jotto.clues import fitting
from tests.club import check_limits, labels_of, private_reply, text_of, told
from tests.cogs.dailies import begin, go_to_day, score


async def review(player, board=None):
    page = private_reply(await player.press("Review", board))
    check_limits(page)
    return page


def named_in(page):
    return [word.lower() for word in re.findall(r"^\*\*(\w+)\*\*", text_of(page), re.M)]


async def test_a_race_is_reviewed_for_whoever_pressed(club, ann, bob, manager):
    await ann.slash("twist start", letters="planet")
    race = club.game(ann)
    await ann.say(*race.words.board[-18:])
    await bob.say("let")
    await club.wait(62)
    final = ann.board
    anns, bobs, watchers = [await review(player, final) for player in (ann, bob, manager)]
    assert f"**18 of {len(race.words.board)}** words" in text_of(anns) and "**Good**" in text_of(anns)
    assert "**LET** · bob got there first\n-# " in text_of(anns) and "2nd of 2" in text_of(bobs)
    assert "**0 of" in text_of(watchers) and named_in(watchers)[:2] == ["let", "late"]
    assert named_in(bobs) == commonest_first(set(race.words.board) - {"let"}, "en")[:5]


async def test_practise_deals_the_missed_words_in_private_for_no_points(club, ann, bob):
    await ann.slash("twist start")
    race = club.game(ann)
    await ann.say(race.missing[-1])
    await club.wait(62)
    page, seen, scores = await review(ann), len(bob.messages), await ann.leaderboard()
    for _ in range(2):
        await ann.press("Practise", page)
    [practice] = club.games(ann)
    assert practice.name == "unscramble" and set(practice.words.board) <= set(race.missing)
    assert len(bob.messages) == seen + 1  # the leaderboard
    await bob.slash("wheel start")
    while not practice.ending:
        await ann.slash("guess", word=practice.turn.jumble.answer)
    assert "Play again" not in labels_of(ann.boards[-2])
    assert practice.finds and await ann.leaderboard() == scores and club.game(bob).name == "wheel"


async def test_in_a_contest_it_says_how_many_of_the_others_found_each_word(club, ann, bob, manager):
    far = club.join("far", guild=club.env.create_guild("Elsewhere"))
    for player, count in ((far, 2), (bob, 2), (manager, 1), (ann, 0)):
        twist = await begin(player)
        first, second, third = commonest_first(twist.words.board, "en")[:3]
        await player.dm.say(*[first, second][:count] or [third])
        await player.dm.give_up()
    text = text_of(await review(ann.dm))
    assert (
        f"**{first.upper()}** · found by 2 of 2 others" in text
        and f"**{second.upper()}** · found by 1 of" in text
    )
    assert f"rarest word: **{third.upper()}**, found by nobody else" in text


async def test_unscramble_reviews_only_the_words_that_were_shown(club, ann):
    await ann.slash("unscramble start")
    game = club.game(ann)
    await ann.say(game.turn.jumble.answer)
    await ann.use("Stop")
    page = await review(ann)
    assert "**1 of 2** words" in text_of(page) and named_in(page) == [game.turn.jumble.answer]


async def test_a_clean_sheet_has_nothing_to_practise_and_french_keeps_its_accents(club, ann, bob):
    await ann.slash("twist start", letters="ecoles", language="fr")
    final_words = club.game(ann).missing
    await ann.say(*final_words)
    final = ann.board
    press = {player: private_reply(await player.press("Révision", final)) for player in (ann, bob)}
    assert not labels_of(press[ann]) and "**ÉCOLE**" in text_of(press[bob])


@pytest.mark.parametrize("size", [4, 5])
async def test_jotto_shows_what_fitted_and_what_the_expert_would_play(club, ann, bob, size):
    await ann.fill(await ann.slash("jotto start", size=size, autoscore=True, level="easy"), "")
    duel, computer = club.game(ann), load_computer(size)
    secret = duel.sides[1].secret
    for word in ("lynx" if size == 4 else "glyph", secret):
        await ann.slash("guess", word=word)
    final, left = ann.board, len(fitting(computer.words, duel.sides[0].clues))
    _, first, second = text_of(await review(ann, final)).split("```")[1].strip().splitlines()
    assert first.split()[2:] == [f"{len(computer.words)}→{left}", computer.expert_play(secret)[0].upper()]
    assert second.split()[:3] == [secret.upper(), "✓", f"{left}→1"]
    assert "no guess" in told(await bob.press("Review", final))


async def test_a_final_board_never_has_more_than_five_buttons(club, ann, manager):
    await manager.fill(await manager.slash("words paste", list="space"), "planet rocket")
    await ann.slash("twist start", mode="everyone", rounds=2, list="space")
    crowd = [club.join(f"p{number}") for number in range(11)]
    for _ in range(2):
        race = club.game(ann)
        for player in crowd:
            await player.slash("guess", word=race.words.board[0])
        await club.wait_past_deadline(race, 10)
    assert labels_of(ann.board) == ["Play again", "Review", "Match places", "Results", "All words"]


async def test_stats_show_the_trend_and_the_record_streak(club, ann):
    shares = []
    for day, points in ((1, 1), (2, 1), (3, 2), (5, 3)):
        await go_to_day(club, day)
        shares.append(f"{points / len((await score(ann, points)).words.board):.0%}")
    hunt = await begin(ann, "jotto")
    await ann.dm.say("lynx", hunt.puzzle.secret)
    stats = text_of((await ann.slash("stats")).response)
    assert f"Words found: {' → '.join(shares)} 📈" in stats and "Guesses to find the word: 2\n" in stats
    assert "streak: 1 day · record 3 days" in stats


async def test_a_match_stopped_in_a_pause_reviews_its_last_round_and_not_the_unseen_one(club, ann):
    await ann.slash("twist start", rounds=2)
    race = club.game(ann)
    await ann.say(race.missing[-1])
    await club.wait(63)
    await ann.slash("twist stop")
    await club.wait(10)
    page = await review(ann)
    assert "Round 1 of 2" in text_of(page) and set(named_in(page)) <= set(race.missing)


async def test_rounds_that_cannot_be_compared_are_in_no_trend(club, ann):
    for command, options in (("twist start", {"mode": "relaxed"}), ("wheel start", {"type": "nine"})):
        await ann.slash(command, **options)
        await ann.say(*club.game(ann).missing)
    stats = text_of((await ann.slash("stats")).response)
    assert "2 games" in stats and "Words found" not in stats
