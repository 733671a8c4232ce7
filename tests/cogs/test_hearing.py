"""Chat costs nothing, and a typed word goes to the game that its player is looking at."""

from itertools import permutations
from types import SimpleNamespace

import pytest

from data.languages import languages
from data.lists import load_lexicon
from engine.reading import MAX_REMARK_WORDS, guesses_in, message_words
from tests.club import labels_of


def guesses_of(duel):
    return [clue.guess for clue in duel.sides[0].guesses]


async def say(club, player, word, *, while_down):
    if while_down:
        await club.env.bot.close()
        club.env.backend.create_message(player.channel.id, player.id, word)
        await club.restart(away=2)
    else:
        await player.say(word)


async def start_daily(club, player, game):
    await player.slash("daily", game=game)
    await player.dm.press("Start", player.dm.messages[-1])
    await club.wait(1)
    return club.games(player.dm)[-1], player.dm.board


@pytest.mark.parametrize("language", list(languages()))
def test_every_language_has_remarks_written_as_messages_are_read(language):
    lexicon = load_lexicon(language)
    assert len(lexicon.remarks) > 100
    for remark in lexicon.remarks:
        words = message_words(remark, lexicon.alphabet)
        assert " ".join(words) == remark and len(words) <= MAX_REMARK_WORDS


async def test_a_remark_gets_no_verdict_unless_it_scores_and_a_slip_gets_its_reason(ann):
    await ann.slash("twist start", letters="cimtre")
    await ann.say("nice", "true", "Nice one!", "it's true")
    assert "❌" not in ann.sees
    await ann.say("rime", "mice", "mitt")
    assert "MICE +2" in ann.sees and "❌ ann · mitt: uses a letter too often" in ann.sees
    await ann.use("Stop")
    await ann.slash("twist start", letters="nicest")
    await ann.say("nice")
    assert "NICE +2" in ann.sees


@pytest.mark.parametrize(
    ("language", "letters", "remark"),
    [
        ("es", "bolsen", "bien"),
        ("fr", "marche", "merci"),
        ("nl", "klepte", "leuk"),
        ("en", "docile", "cool"),
    ],
)
async def test_each_language_has_its_own_remarks(club, ann, language, letters, remark):
    await ann.slash("twist start", letters=letters, language=language)
    await ann.say(remark)
    game = club.game(ann)
    assert guesses_in(remark, game.letters, game.lexicon.alphabet) and not game.feed


@pytest.mark.parametrize("is_down", [False, True])
async def test_a_remark_that_is_the_secret_wins_the_duel(club, ann, bob, is_down):
    await ann.fill(await ann.slash("jotto start", opponent=bob.member), "lynx")
    await bob.fill(await bob.press("Accept"), "okay")
    await ann.say("nice")
    assert not guesses_of(club.game(ann))
    await say(club, ann, "okay", while_down=is_down)
    await bob.say("fish")
    assert "**ann** wins" in ann.sees


async def test_the_computer_never_picks_a_remark_as_a_secret(club, ann, monkeypatch):
    computer = SimpleNamespace(common=("fish", "nice", "okay", "true"))
    monkeypatch.setattr("cogs.games.jotto.commands.load_computer", lambda size, language: computer)
    for _ in range(3):
        await ann.fill(await ann.slash("jotto start"), "lynx")
        assert club.game(ann).puzzle.secret == "fish"
        await ann.slash("jotto resign")


async def test_a_spectators_remark_rates_nobody(club, ann, bob):
    await ann.slash("wheel start", word="craziness", centre="s")
    await bob.say("nice one")
    assert not club.game(ann).moves
    await ann.use("Solution")
    await ann.slash("twist start")
    word = club.game(ann).missing[-1]
    await ann.say(word)
    await bob.say("".join(sorted(word)), "".join(sorted(word, reverse=True)))
    await club.wait(62)
    assert await ann.leaderboard() and await ann.leaderboard(by="rating") == []


@pytest.mark.parametrize("is_down", [False, True])
async def test_in_a_dm_words_go_to_the_game_that_was_last_started_or_pressed(club, ann, is_down):
    async def type_word(word):
        await say(club, ann.dm, word, while_down=is_down)
        await club.wait(3)

    def games():
        return club.games(ann.dm)

    _, wheel_board = await start_daily(club, ann, "wheel")
    duel, duel_board = await start_daily(club, ann, "jotto")
    fours = [word for word in games()[0].missing if len(set(word)) == len(word) == 4]
    first, second, third = [word for word in fours if word != duel.puzzle.secret][:3]
    await type_word(first)
    await ann.dm.press("Shuffle", wheel_board)
    await club.wait(1)
    await type_word(second)
    await ann.dm.press("Notes", duel_board)
    await club.wait(1)
    await type_word(third)
    await club.restart()
    wheel, duel = sorted(games(), key=lambda game: game.name == "jotto")
    assert list(wheel.finds) == [second] and guesses_of(duel) == [first, third]


@pytest.mark.parametrize("restarts", [False, True])
async def test_words_just_after_a_race_do_not_spend_a_duels_guesses(club, ann, bob, restarts):
    await ann.fill(await ann.slash("jotto start", autoscore=True), "lynx")
    await bob.slash("twist start", letters="docile", seconds=10)
    await club.wait(12)
    assert "Play again" in labels_of(bob.board)
    await ann.say("cold")
    if restarts:
        await club.restart()
    await club.wait(5)
    await ann.say("whiz")
    assert guesses_of(club.game(ann)) == ["whiz"]


async def test_words_in_a_matchs_pause_are_for_no_duel_and_its_next_round_hears_at_once(club, ann):
    duel, _ = await start_daily(club, ann, "jotto")
    await ann.dm.slash("twist start", rounds=2, seconds=10)
    await ann.dm.say(club.games(ann.dm)[-1].missing[0])
    await club.wait(16.5)
    await ann.dm.say("whiz")
    await club.wait(3)
    race = club.games(ann.dm)[-1]
    await ann.dm.say(race.missing[0])
    assert guesses_of(duel) == [] and race.puzzle.number == 2 and race.finds


async def test_a_word_that_an_idle_duel_missed_counts_after_another_round_in_its_dm(club, ann):
    await start_daily(club, ann, "jotto")
    await club.wait(3600)
    await say(club, ann.dm, "whiz", while_down=True)
    await start_daily(club, ann, "twist")
    await ann.dm.give_up()
    await club.wait(5)
    await ann.dm.say("cold")
    assert guesses_of(club.game(ann.dm)) == ["whiz", "cold"]


async def test_the_guess_command_does_not_move_a_dms_typing_to_another_game(club, ann):
    wheel, _ = await start_daily(club, ann, "wheel")
    duel, _ = await start_daily(club, ann, "jotto")
    await ann.dm.slash("guess", word=wheel.missing[0])
    await ann.dm.say("whiz")
    assert wheel.finds and guesses_of(duel) == ["whiz"]


async def test_a_sentence_hides_no_free_tries(club, ann):
    await ann.slash("twist start", letters="docile")
    await ann.say("ok " + " ".join(map("".join, permutations("dcle"))))
    assert "Resting" in ann.sees
