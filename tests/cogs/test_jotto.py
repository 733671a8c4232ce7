import random
import re

import pytest

from bot import GAMES
from cogs.games.jotto.limits import MAX_RECEIVED, MAX_SENT
from cogs.ui.scene import Scene
from data.definitions import define
from data.jotto import load_computer
from engine.games.jotto.clues import Clue, shared
from tests.club import controls_of, labels_of, text_of, told
from tests.db.samples import new_record
from tests.games import by, new_duel

pytestmark = pytest.mark.usefixtures("no_schedules")


async def start(player, secret="lynx", **options):
    return await player.fill(await player.slash("jotto start", **options), secret)


def misses(duel):
    return [word for word in ("fish", "bake", "mold", "pure", "wing") if word != duel.puzzle.secret]


def true_count(player, secret="lynx"):
    return shared(re.search(r"guesses \*\*([A-Z]{4,5})\*\*", player.sees)[1].lower(), secret)


async def challenge(ann, bob):
    await start(ann, "team", opponent=bob.member)
    await bob.fill(await bob.press("Accept"), "lynx")


async def test_a_duel_with_a_false_report_is_called_out_and_still_scores(club, ann):
    await start(ann, level="expert")
    duel = club.game(ann)
    await ann.say(misses(duel)[0])
    assert labels_of(ann.board) == [*"0123", "More"] and " ?" in ann.sees
    truth = true_count(ann)
    await ann.press(str((truth + 1) % 4))
    assert f"scores {truth}, not {(truth + 1) % 4}" in ann.sees and "What the computer knows" in ann.sees
    await ann.slash("guess", word=misses(duel)[1])
    await ann.press(str(true_count(ann)))
    assert "Cheating" not in ann.sees
    await ann.fill(await ann.press("Guess"), duel.puzzle.secret)
    expert = len(load_computer().expert_play(duel.puzzle.secret))
    for part in ("**ann** wins in 3 guesses", "1 wrong count", "**LYNX**", f"player takes {expert}"):
        assert part in ann.sees
    assert await ann.leaderboard(game="jotto") == [(1, "ann", 54)]
    assert await ann.leaderboard(by="wins") == []


async def test_a_second_false_report_forfeits_the_points(club, ann):
    await start(ann)
    duel = club.game(ann)
    for word in misses(duel)[:2]:
        await ann.say(word)
        await ann.press(str((true_count(ann) + 1) % 5))
    await ann.say(duel.puzzle.secret)
    assert "No points" in ann.sees and await ann.leaderboard() == []


async def test_a_secret_used_lately_earns_nothing(club, ann):
    for _ in range(2):
        await start(ann, level="easy")
        await ann.say(club.game(ann).puzzle.secret)
    assert "recent duel" in ann.sees and await ann.leaderboard() == [(1, "ann", 20)]


async def test_the_secrets_reach_no_public_message_id_or_log_until_the_end(club, ann, caplog):
    caplog.set_level("INFO")
    await start(ann, autoscore=True)
    duel = club.game(ann)
    await ann.say(misses(duel)[0])
    sent = (repr([(r.path, r.json) for r in club.env.http_requests]) + caplog.text).lower()
    assert "lynx" not in sent and not re.search(rf"\b{duel.puzzle.secret}\b", ann.sees.lower())


@pytest.mark.parametrize(
    ("secret", "why"), [("book", "repeat"), ("qzxv", "Not a word"), ("cat", "4 letters")]
)
async def test_a_refused_secret_says_why_and_can_be_typed_again(club, ann, secret, why):
    refusal = await start(ann, secret, level="easy")
    assert why in told(refusal) and not ann.boards
    await ann.fill(await ann.press("Try again", refusal.response), " Lynx ")
    assert club.game(ann).sides[0].secret == "lynx" and "easy" in ann.sees


async def test_pick_for_me(club, ann, bob):
    picked = await start(ann, "")
    assert club.game(ann).sides[0].secret.upper() in told(picked)
    picked = await bob.press("Pick for me", (await start(bob, "zz")).response)
    assert club.game(bob).sides[0].secret.upper() in told(picked)


async def test_with_autoscore_the_computer_plays_on_and_wins(club, ann):
    await start(ann, "team", level="expert", autoscore=True)
    duel = club.game(ann)
    guesses = [word for word in load_computer().common if word != duel.puzzle.secret]
    await ann.say(*guesses[: len(load_computer().expert_play("team"))])
    assert "**The computer** wins" in ann.sees and "TEAM JOTTO" in ann.sees
    await ann.fill(await ann.press("Play again"), "lynx")
    assert club.game(ann).puzzle.autoscore and "expert" in ann.sees


async def test_a_bad_guess_says_why_and_keeps_the_turn(club, ann):
    await start(ann)
    await ann.say("book")
    assert "repeat a letter" in ann.sees and "your turn" in ann.sees
    await ann.say(misses(club.game(ann))[0])
    assert "first" in told(await ann.slash("guess", word="lamp"))


async def test_notes_are_private_and_prove_what_the_answers_do(ann, bob):
    await challenge(ann, bob)
    await ann.say("fish")
    notes = told(await ann.press("Notes"))
    fits = sum(not set(word) & set("fish") for word in load_computer().words)
    assert re.search(r"Out +F H I S", notes) and f"{fits:,} words" in notes and "TEAM" in notes


async def test_friends_get_the_same_number_of_turns_so_a_draw_is_possible(ann, bob):
    await challenge(ann, bob)
    assert "Not your turn" in told(await bob.slash("guess", word="meat"))
    await ann.say("fish")
    await bob.say("meat")
    assert "MEAT 4" in ann.sees
    await ann.say("lynx")
    assert "guess their word to tie" in ann.sees and "TEAM" not in ann.sees
    await bob.say("team")
    assert "A draw" in ann.sees
    assert sorted(await ann.leaderboard(by="wins")) == [(1, "ann", 1), (1, "bob", 1)]


async def test_beating_a_friend_is_a_win_and_moves_ratings(club, ann, bob):
    await challenge(ann, bob)
    await ann.say("lynx")
    await bob.say("fish")
    assert await ann.leaderboard(by="wins", game="jotto") == [(1, "ann", 1)]
    assert [name for _, name, _ in await ann.leaderboard(by="rating")] == ["ann", "bob"]
    await bob.fill(await bob.press("Play again"), "fish")
    assert "**bob** challenges **ann**" in ann.sees


async def test_a_challenge_pings_the_friend_alone_and_can_be_declined(club, ann, bob):
    await start(ann, "team", opponent=bob.member)
    assert [user.id for user in ann.board.mentions] == [bob.id]
    assert "already" in told(await ann.press("Accept"))
    await bob.press("Decline")
    assert "called off" in ann.sees and "TEAM" not in ann.sees
    assert "another person" in told(await ann.slash("jotto start", opponent=ann.member))


async def test_only_its_players_can_press_a_duels_buttons(club, ann, bob):
    await start(ann)
    for label in ("Guess", "Notes"):
        assert "someone else's" in told(await bob.press(label))
    await ann.say(misses(club.game(ann))[0])
    assert "someone else's" in told(await bob.press("0"))
    assert labels_of(await bob.more()) == ["Help"]
    assert labels_of(await ann.more()) == ["Notes", "Resign", "Help"]


def test_the_true_count_always_has_a_button_and_the_others_never_move(lexicon):
    duel = new_duel(lexicon)
    duel.guess(by(duel.to_move.player), "meat", load_computer(), random.Random(1))
    for count in range(6):
        duel.sides[1].guesses[-1] = Clue("fish", count)
        [row] = GAMES["jotto"].board(Scene(duel, new_record(game="jotto"), {}, duel.starts_at)).rows
        assert [button.label for button in row] == [*"012", str(max(3, count)), "More"]


async def test_duels_share_a_channel_with_each_other_and_with_a_race(club, ann, bob):
    await start(ann, autoscore=True)
    await start(bob, autoscore=True)
    first, second = club.game(ann), club.game(bob)
    assert "duel here already" in told(await ann.slash("jotto start"))
    await ann.say(misses(first)[0])
    await bob.slash("twist start", letters="docile")
    await ann.say("idol")
    assert "IDOL" in ann.sees and (len(first.sides[0].guesses), len(second.sides[0].guesses)) == (1, 0)
    await ann.fill(await ann.press("Guess", ann.boards[0]), misses(first)[1])
    await bob.say("dice")
    await club.wait(1)
    await bob.use("Stop")
    await club.restart()
    assert (len(club.game(ann).sides[0].guesses), len(club.game(bob).sides[0].guesses)) == (2, 0)


async def test_chat_burns_no_turn_after_two_quiet_minutes(club, ann):
    await start(ann, autoscore=True)
    duel = club.game(ann)
    await ann.say("good luck")
    await club.wait(121)
    await ann.say("nice")
    assert not duel.sides[0].guesses
    await ann.slash("guess", word=misses(duel)[0])
    await ann.say(misses(duel)[1])
    assert len(duel.sides[0].guesses) == 2


async def test_a_duel_survives_a_restart_and_ends_by_resigning(club, ann):
    await start(ann)
    await ann.say(misses(club.game(ann))[0])
    before = ann.sees
    await club.restart(away=3600)
    assert ann.sees == before
    await ann.press(str(true_count(ann)))
    assert "your turn" in ann.sees
    await ann.slash("jotto resign")
    assert "ann resigned" in ann.sees and len(ann.boards) == 1


async def test_a_duel_lapses_after_a_day_without_a_move(club, ann):
    await start(ann)
    await club.restart(away=24 * 3600 - 60)
    assert "lapsed" not in ann.sees
    await club.wait(62)
    assert "a day without a move" in text_of(ann.board) and "**LYNX**" in ann.sees


async def test_resigning_does_not_undo_a_first_guess_that_found_the_secret(ann, bob):
    await challenge(ann, bob)
    await ann.say("lynx")
    await bob.use("Resign")
    assert await ann.leaderboard(by="wins") == [(1, "ann", 1)]


async def test_the_board_says_when_typing_stops_working_and_in_a_dm_it_never_does(club, ann):
    for player in (ann, ann.dm):
        await start(player, autoscore=True)
    await club.restart(away=600)
    assert "Type a word" in ann.sees and "gets no answer" in ann.sees
    await ann.dm.say(misses(club.game(ann.dm))[0])
    assert len(club.game(ann.dm).sides[0].guesses) == 1


async def private_daily(club, player):
    club.close_dms()
    await player.slash("daily", game="jotto")
    return club.game(player)


async def test_resigning_turns_down_a_challenge_and_leaves_a_daily_alone(club, ann, bob):
    daily = await private_daily(club, bob)
    await start(ann, "team", opponent=bob.member)
    assert "called off" in told(await bob.slash("jotto resign"))
    assert "called off" in ann.sees and not daily.ending


async def test_a_daily_blocks_neither_starting_nor_accepting(club, ann, bob):
    dailies = [await private_daily(club, player) for player in (ann, bob)]
    await challenge(ann, bob)
    assert "**ann**, your turn" in bob.sees
    await bob.slash("jotto resign")
    assert "bob resigned" in ann.sees and not any(daily.ending for daily in dailies)


@pytest.mark.parametrize("by_button", [True, False])
async def test_resign_asks_before_it_ends_a_daily(club, ann, by_button):
    daily = await private_daily(club, ann)

    async def ask():
        return (await (ann.use("Resign") if by_button else ann.slash("jotto resign"))).response

    await ann.press("Keep playing", await ask())
    assert not daily.ending
    await ann.press("Give up", await ask())
    assert "ann resigned" in ann.sees and daily.puzzle.secret.upper() in ann.sees


async def test_a_word_typed_before_the_count_is_answered_and_stored_once(club, ann):
    await start(ann)
    duel = club.game(ann)
    await ann.say(*misses(duel)[:2])
    assert "Answer the computer's guess first" in ann.sees
    stored = club.rows("SELECT COUNT(*) FROM moves")
    await ann.say(*misses(duel), "book")
    assert club.rows("SELECT COUNT(*) FROM moves") == stored
    await club.restart()
    await ann.press(str(true_count(ann)))
    assert "first" not in ann.sees and len(club.game(ann).sides[0].guesses) == 1


async def test_challenges_are_limited_for_the_sender_even_by_play_again(club, ann, bob):
    await start(ann, opponent=bob.member)
    await bob.press("Decline")
    kept_form = await ann.press("Play again")
    for _ in range(MAX_SENT - 1):
        await ann.fill(await ann.press("Play again"), "lynx")
        await bob.press("Decline")
    assert "a lot of challenges" in told(await ann.press("Play again"))
    assert "a lot of challenges" in told(await ann.slash("jotto start", opponent=bob.member))
    assert "a lot of challenges" in told(await ann.fill(kept_form, "lynx"))
    assert len(ann.boards) == MAX_SENT
    await club.wait(3600)
    await start(ann, opponent=bob.member)
    assert "challenges **bob**" in ann.sees


async def test_challenges_are_limited_for_the_person_pinged(club, ann, bob):
    for number in range(MAX_RECEIVED):
        await start(club.join(f"fan{number}"), opponent=bob.member)
    assert "many challenges lately" in told(await ann.slash("jotto start", opponent=bob.member))
    await start(bob, opponent=ann.member)
    assert "**bob** challenges **ann**" in ann.sees


async def test_in_a_server_chat_gets_no_verdict_but_can_be_guessed(club, ann):
    await start(ann, autoscore=True)
    duel, before = club.game(ann), ann.sees
    stored = club.rows("SELECT COUNT(*) FROM moves")
    await ann.say("nice", "Wait!", "haha", "lol", "thanks", "!rank")
    assert ann.sees == before and club.rows("SELECT COUNT(*) FROM moves") == stored
    assert "has 4 letters" in told(await ann.slash("guess", word="thanks"))
    await ann.fill(await ann.press("Guess"), "nice")
    assert [clue.guess for clue in duel.sides[0].guesses] == ["nice"]


async def test_in_a_dm_every_word_is_a_guess_but_a_remark_that_would_be_refused(ann):
    await start(ann.dm, autoscore=True)
    await ann.dm.say("nice", "lol")
    assert "NICE" in ann.dm.sees and "has 4 letters" not in ann.dm.sees
    await ann.dm.say("cat")
    assert "has 4 letters" in ann.dm.sees


async def test_a_winning_guess_does_not_read_like_an_anagram(ann, bob):
    await start(ann, "meat", opponent=bob.member)
    await bob.fill(await bob.press("Accept"), "team")
    assert "**TEAM** is the secret word" in told(await ann.slash("guess", word="team"))
    assert "the secret is an anagram" in told(await bob.slash("guess", word="team"))


async def test_a_duel_that_ends_above_another_board_moves_down(club, ann, bob):
    await start(ann)
    await start(bob)
    await ann.say(club.game(ann).puzzle.secret)
    assert "**ann** wins" in text_of(ann.messages[-1])


async def test_a_lapse_that_a_friend_wins_by_is_brought_into_view(club, ann, bob):
    await challenge(ann, bob)
    await ann.say("fish")
    await bob.say("mold", *["are you still there"] * 4)
    await club.wait(24 * 3600 + 5)
    assert "**bob** wins" in text_of(ann.channel.history()[-1])


async def test_a_long_duel_shows_its_last_turns_and_notes_has_them_all(club, ann):
    await private_daily(club, ann)
    words = [word for word in load_computer().common if word != club.game(ann).puzzle.secret][:12]
    for word in words:
        await ann.slash("guess", word=word)
    assert [word for word in words if word.upper() in ann.sees] == words[-8:]
    notes = told(await ann.press("Notes"))
    assert all(word.upper() in notes for word in words)


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
async def test_five_letters_against_the_computer(club, ann, level):
    refusal = await start(ann, "lynx", size=5, level=level)
    assert "has 5 letters" in told(refusal)
    await ann.fill(await ann.press("Try again", refusal.response), "nymph")
    secret = club.game(ann).puzzle.secret
    await ann.say("fish", "fjord")
    assert f"FJORD {shared('fjord', secret)}" in ann.sees
    await ann.press(str(true_count(ann, "nymph")))
    assert "Cheating" not in ann.sees and "still fit" in told(await ann.press("Notes"))
    await ann.say(secret)
    assert "**ann** wins in 2 guesses" in ann.sees and await ann.leaderboard(by="best") == []
    await ann.fill(await ann.press("Play again"), "")
    assert [len(side.secret) for side in club.game(ann).sides] == [5, 5]


async def test_five_letters_against_a_friend(ann, bob):
    await start(ann, "plant", size=5, opponent=bob.member)
    assert "5 different letters" in ann.sees
    await bob.fill(await bob.press("Accept"), "nymph")
    await ann.say("fjord")
    await bob.say("plant")
    assert "**bob** wins in 1 guess" in ann.sees


@pytest.mark.parametrize("answer", ["decline", "ignore", "accept"])
async def test_a_challengers_secret_counts_as_used_only_once_accepted(club, ann, bob, answer):
    await start(ann, opponent=bob.member)
    if answer == "accept":
        await bob.fill(await bob.press("Accept"), "team")
    await (club.wait(24 * 3600 + 5) if answer == "ignore" else bob.slash("jotto resign"))
    await start(ann)
    assert ("recent duel" in ann.sees) == (answer == "accept")


async def test_only_secrets_with_a_definition_are_offered_one(ann, bob):
    obscure = next(word for word in load_computer().words if not define(word))
    await start(ann, obscure, opponent=bob.member)
    await bob.fill(await bob.press("Accept"), "team")
    await bob.use("Resign")
    assert [option.value for option in controls_of(ann.board)[0].options] == ["team"]
