"""Installed with no extras, as a wheel or from a git URL, twistbot works from an empty folder."""

import json
import sys
import tomllib

import pytest
from aiohttp import ClientSession

from cogs.words.worker import MAX_THREAD_INPUT
from tests.cli.demos import demo_process
from tests.install.programs import UV, InstalledBot, attempt, find_word, run
from tests.loopback import User, serve, until
from tests.paper.pdfs import pages_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["wheel", "git"])
def script(request, source, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    python, pins = folder / "venv/bin/python", folder / "pins.txt"
    # The locked versions, so that someone else's new release can't change the result.
    pins.write_text(run(UV, "export", "--frozen", "--no-hashes", "--no-emit-project", cwd=source))
    run(UV, "venv", "--seed", "--python", sys.executable, "venv", cwd=folder)
    package = f"git+{source.as_uri()}"
    if request.param == "wheel":
        run(UV, "build", "--python", python, "--out-dir", folder, cwd=source)
        [package] = folder.glob("*.whl")
    run(python, "-m", "pip", "install", "--constraint", pins, package, cwd=folder)
    return python.with_name("twistbot")


@pytest.fixture
def twistbot(script, tmp_path):
    """Runs a verb in an empty folder, and gives what it prints. A refusal's line goes to stderr."""

    def run_verb(*arguments, typed="", status=0, **settings):
        environment = {"HOME": str(tmp_path), "PYTHONUTF8": "1", **settings}
        result = attempt(script, *arguments, cwd=tmp_path, env=environment, typed=typed)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stderr if status == 2 else result.stdout

    return run_verb


def test_it_is_one_package_with_all_its_files(script, source):
    [site] = script.parents[1].glob("lib/*/site-packages")
    [record] = site.glob("twistbot-*.dist-info/RECORD")
    installed = {line.partition(",")[0] for line in record.read_text().splitlines()}
    assert {name.partition("/")[0] for name in installed} == {"twistbot", record.parent.name, ".."}
    shipped = run("git", "ls-files", "bot.py", "cli", "cogs", "data", "db", "engine", cwd=source).splitlines()
    assert {f"twistbot/{name}" for name in shipped} - installed == {
        f"twistbot/{name}" for name in shipped if name.startswith("data/scripts/")
    }


def test_it_knows_its_version(twistbot, source):
    project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
    assert twistbot("--version") == f"twistbot {project['version']}\n"


def test_solve(twistbot):
    def solve(*puzzle):
        return json.loads(twistbot("solve", *puzzle, "--json"))

    assert {"cod", "docile"} <= set(solve("twist", "docile")["board"])
    wheel = solve("wheel", "1")
    assert wheel["word"] in wheel["board"]
    assert solve("jotto", "abet")["guesses"][-1] == "abet"


@pytest.mark.parametrize(
    ("game", "typed", "shown"),
    [
        ("twist --letters docile", "cod\nc\n", "Found 1 of"),
        ("wheel --word miniature --centre t", "minute\n", "Found 1 of"),
        ("jotto --level expert", "abet\nword\n", "The computer guesses OPTS"),
    ],
    ids=["twist", "wheel", "jotto"],
)
def test_play(twistbot, game, typed, shown):
    assert shown in twistbot("play", *game.split(), typed=typed)


def test_words(twistbot, tmp_path):
    (tmp_path / "list.txt").write_text("Pear\napple\n")
    assert twistbot("words", "list.txt") == "apple\npear\n"


def test_print(twistbot, tmp_path):
    (tmp_path / "semana.txt").write_text("el niño - boy\nel compañero - classmate\n", encoding="utf-8")
    assert "2 pages" in twistbot("print", "semana.txt", "--out", "sheet.pdf")
    puzzles, answers = pages_of((tmp_path / "sheet.pdf").read_bytes())
    assert "classmate" in puzzles and "Rueda 1" in puzzles and "el compañero" in answers
    twistbot("print", "--wheels", "1-6", "--out", "wheels.pdf")
    assert "Wheel 6" in pages_of((tmp_path / "wheels.pdf").read_bytes())[0]


def test_with_no_token_it_says_how_to_get_one(twistbot):
    assert "Reset Token" in twistbot(status=2)


def test_the_demo_names_its_extra(twistbot):
    [line] = twistbot("demo", status=2).splitlines()
    assert "[demo]" in line


async def test_with_its_extra_the_demo_serves_its_page(source, tmp_path):
    python, pins = tmp_path / "venv/bin/python", tmp_path / "pins.txt"
    pins.write_text(run(UV, "export", "--frozen", "--no-hashes", "--no-emit-project", cwd=source))
    run(UV, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "build", "--wheel", "--python", python, "--out-dir", tmp_path, cwd=source)
    [wheel] = tmp_path.glob("*.whl")
    run(UV, "pip", "install", "--python", python, "--constraint", pins, f"{wheel}[demo]", cwd=tmp_path)
    program = (python.with_name("twistbot"), "demo")
    async with demo_process(tmp_path, program=program) as demo, ClientSession() as http:
        for file in (source / "cli/demo/page").iterdir():
            async with http.get(demo.url + file.name) as response:
                assert await response.read() == file.read_bytes()


def test_postgresql_names_its_extra(twistbot, tmp_path):
    url = f"postgresql:///twistbot?host={tmp_path}"
    [line] = twistbot("backup", "backup.db", status=2, DATABASE_URL=url).splitlines()
    assert "[postgres]" in line


async def test_the_bot_plays_and_its_operators_verbs_work(script, tmp_path):
    async with serve(guilds=2) as world, InstalledBot(world, tmp_path, script) as bot:
        race, wheel = world.channels
        await User(race, "ann").slash("twist start", letters="docile")
        await find_word(race, "cod")
        board = (await User(wheel, "bob").slash("wheel start", number=1)).message
        await until(lambda: board.files, what="the picture, which needs the font")
        assert "fish" in (await User(race, "ann").slash("define", word="cod")).message.text
        long_list = ("long.txt", b"lamp\n" * MAX_THREAD_INPUT)  # so that the worker process reads it
        report = await User(race, "ann", admin=True).slash("words import", file=long_list)
        await until(lambda: report.message and "Took" in report.message.text, 60, "the import")
        sheet = await User(race, "ann", admin=True).slash("words print", list="long")
        await until(lambda: sheet.message and sheet.message.files, 60, "the worksheet")

        for verb, shown in ((["check"], "logged in"), (["backup", "backup.db"], "Saved")):
            status, output = await bot.verb(*verb)
            assert (status, shown in output) == (0, True), output
        assert await bot.terminate() == 0
        status, output = await bot.verb("copy", "sqlite:///copy.db")
        assert (status, "the two agree" in output) == (0, True), output
        assert "Traceback" not in bot.log
