"""What /help shows: one screen for a newcomer, and a page for each topic in its menu."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from cogs.rounds.spec import Games, GameSpec
from cogs.ui.screen import Button, Menu, Screen, lines, paragraphs
from engine.messages import tr, translatable
from engine.race.modes import PARTS

START = "start"

_MANAGING = (
    ("settings show", translatable("see and change every setting: language, time zone, posts and more")),
    ("words allow", translatable("accept words that I don't know")),
    ("words deny", translatable("keep words out of the games")),
    ("words import", translatable("add a word list from a file")),
    ("words assign", translatable("set a list for a class, and get the marks")),
    ("words print", translatable("make a worksheet from a list")),
    ("scores exclude", translatable("take a player off the leaderboards and out of shared rounds")),
    ("scores include", translatable("let them back in")),
    ("scores reset", translatable("remove a player's scores, or everyone's")),
    ("scores export", translatable("get the results as a spreadsheet")),
)


def help_page(topic: str, games: Games, hears_typing: bool) -> Screen:
    """The page on a topic, with the menu of all topics. An unknown topic gives the first page."""
    pages = {
        START: _first_page(games, hears_typing),
        **{game_topic(name): _game(spec, hears_typing) for name, spec in games.items()},
        "modes": _modes(games),
        "words": _words(games),
        "dailies": _dailies(games),
        "scores": _scores(),
        "managing": _managing(),
    }
    menu = Menu(tr("More help"), "help.topic", tuple(page.title for page in pages.values()), tuple(pages))
    play = Button(tr("Play"), "play.open", ButtonStyle.primary)
    return replace(pages.get(topic, pages[START]), rows=((menu,), (play,)))


def game_topic(name: str) -> str:
    return f"game.{name}"


def _first_page(games: Games, hears_typing: bool) -> Screen:
    text = paragraphs(
        lines(
            tr("1. Use `/play`, and press a game."),
            f"2. {_how_to_guess(hears_typing)}",
            tr("3. **More**, on the board, has everything else."),
        ),
        lines(
            tr("**Or go straight to a game**"),
            *(_command(f"{spec.name} start", tr(spec.blurb)) for spec in games.values()),
            _command("daily", tr("one try at today's puzzles")),
        ),
    )
    return Screen(text, tr("How to play"))


def _how_to_guess(hears_typing: bool) -> str:
    if hears_typing:
        return tr("Type your guesses in the channel, or use **Guess** or `/guess`.")
    return tr("I can't read messages here, so use **Guess** or `/guess`.")


def _game(spec: GameSpec[Any], hears_typing: bool) -> Screen:
    aids = lines(tr("**Buttons, on the board or behind More**"), *(aid.line() for aid in spec.aids))
    options = lines(
        tr("**Options of** `/{game} start`", game=spec.name),
        *(f"`{name}` · {tr(option.description)}" for name, option in spec.options.declared().items()),
        tr("`list` · Play with one of this server's own word lists") if spec.list_sizes else "",
    )
    return Screen(paragraphs(spec.how_to_play(), _how_to_guess(hears_typing), aids, options), spec.title)


def _modes(games: Games) -> Screen:
    sections = (
        lines(
            f"**{tr(parts.name)}**",
            tr(parts.rules),
            *(f"`/{name} start mode:{mode}`" for name, spec in games.items() if mode in spec.modes),
        )
        for mode, parts in PARTS.items()
    )
    return Screen(paragraphs(tr("Choose a mode from the menu of `/play`."), *sections), tr("Modes"))


def _words(games: Games) -> Screen:
    text = paragraphs(
        tr(
            "**Board words** are the common ones that a round asks for. **Bonus words** are rarer: they "
            "score the same, but you needn't find them to clear the board."
        ),
        tr("A wrong guess costs nothing, and chat is ignored. Capitals and accents don't matter."),
        tr("When a round ends, the words that were found are in capitals, and the missed ones aren't."),
        lines(
            tr(
                "A server can have its own word lists, such as a class's vocabulary. A manager adds one with "
                "`/words import`. To play with it, give its name as `list` to one of these:"
            ),
            *(f"`/{name} start`" for name, spec in games.items() if spec.list_sizes),
        ),
        _command("define", tr("what a word means")),
    )
    return Screen(text, tr("Words"))


def _dailies(games: Games) -> Screen:
    text = paragraphs(
        tr("`/daily` gives everyone the same puzzles each day, and one private try at each."),
        lines(*(f"**{spec.title}** · {spec.daily.rules()}" for spec in games.values())),
        tr("Any daily keeps your streak going. **Share** posts your result without its words."),
        tr(
            "**Review**, on any final board, shows how to do better. `/daily date:yesterday` is for practice."
        ),
    )
    return Screen(text, tr("Dailies"))


def _scores() -> Screen:
    commands = lines(
        _command("leaderboard", tr("this server's best players")),
        _command("stats", tr("a player's record, with a chart")),
        _command("privacy export", tr("get the data that I keep about you")),
        _command("privacy delete", tr("erase that data")),
    )
    rules = tr(
        "Each server has its own scores, and practice earns none. A win needs two people who score. "
        "A rating starts at 1,000, and moves when you play against other people."
    )
    return Screen(paragraphs(commands, rules), tr("Scores"))


def _managing() -> Screen:
    commands = lines(*(_command(name, tr(purpose)) for name, purpose in _MANAGING))
    who = tr("These need Manage Server, in a server that has added me.")
    shortcuts = tr("Each setting also has a command of its own, such as `/settings night`.")
    return Screen(paragraphs(who, commands, shortcuts), tr("Managing a server"))


def _command(name: str, purpose: str) -> str:
    return f"`/{name}` · {purpose}"
