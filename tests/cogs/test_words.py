import pytest

from engine.letters import signature
from tests.club import text_of, told

LESSON = "Week 3;\r\nWord;Meaning\r\nPlanet;a world\r\nCafé;a shop\r\nox;a beast\r\nzorblings;made up\r\n"


async def upload(manager, content, filename="Week 3.csv", **options):
    return told(await manager.slash("words import", file=(filename, content), **options))


async def test_allowed_and_denied_words_change_only_this_servers_next_round(club, ann, manager):
    far = club.join("far", guild=club.env.create_guild("Elsewhere"))
    await ann.slash("twist start", letters="docile")
    await manager.slash("words allow", words="Lod")
    await manager.slash("words deny", words="cod, idol")
    await far.slash("twist start", letters="docile")
    for player in (ann, far):
        await player.say("lod", "idol")
        assert "lod: not a word" in player.sees and "IDOL" in player.sees
    await ann.slash("twist set", letters="docile")
    await ann.say("lod", "idol")
    await ann.use("Stop")
    assert "Bonus LOD" in ann.sees and "idol" not in ann.sees.lower()
    assert "2 words" in told(await manager.slash("words remove", words="idol lod"))
    listed = told(await manager.slash("words list"))
    assert "**denied** · 1 word\ncod" in listed and "allowed" not in listed


async def test_a_servers_words_never_reach_a_daily(club, ann, manager):
    await ann.dm.slash("daily", game="twist")
    words = club.game(ann.dm).words
    await manager.slash("words deny", words=" ".join(words.board))
    club.close_dms()
    await manager.slash("daily", game="twist")
    assert club.game(manager).words == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_an_import_reports_what_it_took_and_skipped(manager, encoding):
    report = await upload(manager, LESSON.encode(encoding))
    assert "**3 words** into **week 3**" in report and "ox (shorter" in report
    assert "**1** word suits TextTwist" in report and "**1** word suits Wordwheel" in report
    assert "**3** words suit Unscramble (3–15 letters): `/unscramble start list:week 3 words:3`" in report


async def test_puzzles_are_drawn_from_a_list(club, ann, manager):
    await upload(manager, LESSON.encode())
    await manager.slash("words allow", words="lod")
    for game in ("twist", "wheel"):
        assert await ann.offered(f"{game} start", "list", "") == ["week 3"]
    await ann.slash("twist start", list="Week 3")
    assert signature(club.game(ann).letters) == signature("planet")
    assert "8 letters" in told(await ann.slash("twist start", list="week 3", size=8))
    await ann.use("Stop")
    await ann.slash("wheel start", list="week 3")
    await ann.say("zorblings")
    await ann.use("Solution")
    await ann.press("Play again")
    assert club.game(ann).puzzle.word == "zorblings" and await ann.leaderboard() == [(1, "ann", 20)]


async def test_an_export_imports_again_and_a_removed_list_comes_back_as_a_file(manager):
    await upload(manager, LESSON.encode(), list="=cmd|x")
    [file] = (await manager.slash("words export")).response.attachments
    content = await file.read()
    assert (file.filename, content.decode("utf-8-sig")) == (
        "cmd x.csv",
        "word,spelling,meaning,article,language\r\n"
        "cafe,Café,a shop,,en\r\nplanet,Planet,a world,,\r\nzorblings,zorblings,made up,,\r\n",
    )
    assert "3 there already" in await upload(manager, content, file.filename)
    removed = (await manager.slash("words remove", list="cmd x")).response
    assert "3 words" in text_of(removed) and await removed.attachments[0].read() == content
    assert "no words of its own" in told(await manager.slash("words list"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"cat\n" * 600_000, "2 MiB"),
        (b"dog\n" * 100_001, "100,000"),
        (b"%PDF-1.7\n\x00\x01", "PDF"),
        (b"", "empty"),
    ],
    ids=["too large", "too many", "not text", "empty"],
)
async def test_a_failed_import_names_the_cause_and_changes_nothing(club, manager, content, cause):
    await upload(manager, b"planet")
    before = club.rows("SELECT * FROM word_lists")
    assert cause in await upload(manager, content)
    assert club.rows("SELECT * FROM word_lists") == before


async def test_skipped_lines_are_shown_as_text_and_the_rest_are_attached(manager):
    result = await manager.slash("words import", file=("a.txt", b"cat\n" + b"@everyone [a](b) x\n" * 20))
    assert "@\u200beveryone \\[a\\]" in told(result)
    assert len((await result.response.attachments[0].read()).splitlines()) == 20


async def test_bad_and_blocked_words_are_refused(club, manager, lexicon):
    assert "3 to 15 letters" in told(await manager.slash("words allow", words="fine ox"))
    slur = min(word for word in lexicon.slurs if len(word) == 5)
    assert "blocklist" in told(await manager.slash("words allow", words=slur))
    assert not club.rows("SELECT * FROM word_lists")
