import pytest

from cogs.words.uploads import MAX_HELD_BYTES, MAX_HELD_PER_SERVER, Upload, Uploads
from db import servers
from tests.club import check_limits, controls_of, text_of, told

TOPICS = "Animals,Colours\ncat,red\ndog,blue\nhen,green\n"


async def upload(manager, text, filename="topics.csv", **options):
    reply = (await manager.slash("words import", file=(filename, text.encode()), **options)).response
    check_limits(reply)
    return reply


def stored(club):
    return dict(club.rows("SELECT name, words FROM word_lists"))


async def test_a_manager_chooses_among_columns_that_could_be_meant(club, manager):
    asked = await upload(manager, TOPICS)
    assert "cat, dog, hen" in text_of(asked) and not stored(club)
    done = await manager.choose("2. Colours: red, blue, green", asked)
    assert "**3 words** into **topics**.\nblue green red" in told(done)
    await manager.choose("Every column", done.response)
    assert stored(club) == {"topics": "blue cat dog green hen red"}


async def test_another_column_takes_the_place_of_the_one_that_was_taken(club, manager):
    await upload(manager, "perro\nlamp")
    report = await upload(manager, "perro,dog\ngato,cat\n")
    assert stored(club) == {"topics": "gato lamp perro"} and "already here" in text_of(report)
    changed = await manager.choose(controls_of(report)[0].options[1].value, report)
    assert stored(club) == {"topics": "cat dog lamp perro"}
    await manager.press("Undo", changed.response)
    assert stored(club) == {"topics": "lamp perro"}


async def test_undo_takes_back_just_that_import_even_after_a_restart(club, manager):
    await manager.slash("words deny", words="lod planet")
    await manager.slash("words allow", words="yeet")
    report = await upload(manager, "lod\nyeet\nzorb", list="allowed")
    assert "1 word is no longer denied" in text_of(report)
    await manager.slash("words allow", words="later")
    await club.restart()
    undone = told(await manager.press("Undo", report))
    assert "took 2 words back" in undone and "1 word is denied again" in undone
    assert stored(club) == {"allowed": "later yeet", "denied": "lod planet"}


async def test_an_old_undo_leaves_a_new_list_of_the_same_name_alone(club, manager):
    first = await upload(manager, "lamp")
    await manager.slash("words remove", list="topics")
    await upload(manager, "lamp")
    assert "undone already" in told(await manager.press("Undo", first))
    assert stored(club) == {"topics": "lamp"}


async def test_a_file_is_forgotten_after_a_while(club, manager):
    asked = await upload(manager, TOPICS)
    await club.wait(15 * 60)
    assert "Import it again" in told(await manager.choose("Every column", asked))
    assert not stored(club)


async def test_presses_and_forms_need_manage_server_still(club, manager):
    report, form = await upload(manager, "perro,dog\ngato,cat\n"), await manager.slash("words paste")
    club.env.backend.edit_member(club.guild.id, manager.id, {"role_ids": []})
    assert "Manage Server" in told(await manager.press("Undo", report))
    assert "Manage Server" in told(await manager.choose("Every column", report))
    assert "Manage Server" in told(await manager.fill(form, "lamp"))
    assert stored(club) == {"topics": "gato perro"}


async def test_words_can_be_pasted(club, manager):
    form = await manager.slash("words paste", list="Week: 1")
    result = await manager.fill(form, "Week 1: because, Friend, ice cream\nWeek 2: accommodation, café")
    assert "ice cream (more than one word)" in told(result)
    assert stored(club) == {"week 1": "accommodation because café Friend"}
    await manager.press("Undo", result.response)
    assert not stored(club)


async def test_long_file_names_that_begin_alike_make_separate_lists(club, manager):
    await upload(manager, "lamp", "Year five spelling for autumn term, week 1.txt")
    assert "shorter one" in text_of(
        await upload(manager, "river", "Year five spelling for autumn term, week 2.txt")
    )
    assert stored(club) == {"year five spelling for autumn": "lamp", "year five spelling for autu 2": "river"}


async def test_removing_a_word_says_when_it_is_no_longer_denied(club, manager):
    await upload(manager, "planet\nlamp")
    await manager.slash("words deny", words="planet uncopyrightable")
    assert "denied" not in told(await manager.slash("words remove", words="lamp planet", list="topics"))
    assert "1 word is no longer denied" in told(await manager.slash("words remove", words="planet"))
    assert stored(club) == {"denied": "uncopyrightable"}


async def test_every_list_is_exported_over_several_messages(club, manager):
    for number in range(7):
        await upload(manager, "word\nlamp\nword\ntrue", list=f"week {number}")
    result = await manager.slash("words export")
    files = [file for message in (result.response, *result.followups) for file in message.attachments]
    assert [file.filename for file in files] == [f"week {number}.csv" for number in range(7)]
    await manager.slash("words import", file=("copy.csv", await files[0].read()))
    assert stored(club)["copy"] == stored(club)["week 0"]


@pytest.mark.parametrize(
    ("servers", "size", "kept"),
    [([1] * 5, 1, MAX_HELD_PER_SERVER), (range(5), MAX_HELD_BYTES // 2, 2)],
    ids=["one server's", "too large together"],
)
def test_the_oldest_uploads_make_room(servers, size, kept):
    uploads = Uploads()
    for number, server in enumerate(servers):
        uploads.hold(Upload(number, server, 0, "list", bytes(size), "en", is_guessed=True))
    assert [n for n, server in enumerate(servers) if uploads.get(n, server, 0)] == list(range(5 - kept, 5))


async def test_words_are_imported_and_typed_in_the_servers_language(club, manager):
    await club.env.bot.services.database.write(servers.update, club.guild.id, language="es")
    await upload(manager, "Mañana\ncamión\nniño")
    await manager.slash("words deny", words="NIÑO")
    await manager.slash("words remove", words="camión")
    assert stored(club) == {"topics": "Mañana niño", "denied": "niño"}
    [file] = (await manager.slash("words export", list="topics")).response.attachments
    await manager.slash("words import", file=("copy.csv", await file.read()))
    assert stored(club)["copy"] == "Mañana niño"
    await manager.slash("unscramble start", list="topics")
    assert club.game(manager).words.board == ("mañana",)
