"""What the races' boards say."""

from cogs.ui.names import escaped
from data.definitions import clue
from tests.club import text_of, told


async def test_a_twist_hint_shows_a_letter_and_a_meaning_and_survives_a_restart(club, ann):
    await ann.slash("twist start", letters="docile", seconds=600)
    await ann.say(*(word for word in club.game(ann).missing if word not in ("docile", "cold")))
    await ann.press("Hint")
    await ann.slash("twist hint")
    assert "no missing word" in told(await ann.press("Hint")).lower()
    await club.restart()
    assert f"💡 6 letters, starts with D: {escaped(clue('docile'))}" in ann.sees
    assert "D•••••" in ann.sees and "docile" not in ann.sees.lower()
    await ann.say("docile")
    assert "DOCILE +4" in ann.sees and "starts with D" not in ann.sees and "starts with C" in ann.sees


async def test_a_bystander_is_told_when_their_hints_are_used(club, ann, bob):
    await ann.slash("wheel start")
    for _ in range(2):
        await bob.press("Hint")
        await club.wait(31)
    assert "your share of hints" in told(await bob.press("Hint"))
    await ann.press("Hint")
    assert len(club.game(ann).hints) == 3


async def test_a_wheel_ends_with_its_verdicts_and_its_text_tells_what_the_picture_does(club, ann, bob):
    await ann.slash("wheel start", word="education", centre="a", shading=True)
    await ann.say("cat")
    await bob.say("note")
    await ann.press("Hint")
    top, foot = ann.board.embeds
    assert top.image and not top.footer and not foot.footer and "9 letters **3**" in top.description
    first, second, last = foot.description.splitlines()
    assert "CAT +1" in first and "centre letter" in second and last.endswith("10:00 left")
    alt_text = ann.board.attachments[0].description
    assert " ".join(club.game(ann).hint_row.upper()) in alt_text and ", 9: " in alt_text


async def test_with_no_picture_the_wheel_is_drawn_in_text(club, ann):
    ann = ann.at(club.channel_without("attach_files"))
    await ann.slash("wheel start", word="education", centre="a")
    [embed] = ann.board.embeds
    assert "[A]" in embed.description.split("```")[1]


async def test_after_a_rescramble_the_final_board_keeps_the_points_and_words_won(club, ann):
    await ann.slash("wheel start")
    wheel = club.game(ann)
    await ann.say(*wheel.missing[:8])
    await ann.use("Rescramble")
    await ann.use("Solution")
    assert "You keep the earlier ones" in ann.sees and "It earns no" not in ann.sees
    assert set(wheel.finds) - set(wheel.words.board)
    assert all(word.upper() in ann.sees.split() for word in wheel.finds)


async def test_a_match_with_one_scorer_says_that_it_is_over(club, ann):
    await ann.slash("twist start", rounds=2, seconds=10)
    await ann.say(club.game(ann).missing[0])
    await club.wait(32)
    assert "Round 2 of 2" in ann.sees and ann.sees.endswith("The match is over.")


async def test_an_anagram_solves_a_nine_only_wheel(ann):
    await ann.slash("wheel start", word="education", type="nine")
    await ann.say("auctioned")
    assert "1 of 1 found" in ann.sees and "its anagram, **AUCTIONED**, by ann" in ann.sees
    assert "(1 word, the nine-letter word)" in ann.sees


async def test_names_keep_their_order_and_can_be_seen(club):
    players = [club.join(f"p{n}", nick=nick) for n, nick in enumerate(["דנה", "יוסי", "\u3164"])]
    await players[0].slash("twist start", letters="docile")
    for player, word in zip(players, ["docile", "cold", "cod"], strict=True):
        await player.say(word)
    assert "Scores: \u2068דנה\u2069 **8** · \u2068יוסי\u2069 **2** · p2 **1**" in players[0].sees
    assert "\u2068דנה\u2069" in text_of((await players[0].slash("stats")).response)


async def test_a_duel_says_whose_column_is_whose(club):
    taro = club.join("taro", nick="太郎")
    await taro.fill(await taro.slash("jotto start"), "team")
    assert "Player 1    Computer" in taro.sees and "Player 1: 太郎" in taro.sees
