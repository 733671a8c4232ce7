"""What /help shows: one screen for a newcomer, and a page for each topic in its menu."""

from dataclasses import replace
from typing import Any

from cogs.rounds.spec import Games, GameSpec
from cogs.ui.screen import Menu, Screen, lines
from engine.messages import tr, translatable
from engine.race.modes import Mode

START = "start"

_MODES = {
    Mode.EVERYONE: translatable(
        "Each player can score every word. Guesses are private, so use **Guess** or `/guess`."
    ),
    Mode.MARATHON: translatable(
        "Find a word that uses every letter to earn the next round. Go for the record."
    ),
    Mode.RELAXED: translatable("There is no clock. The round ends after a day with no find."),
}
_MANAGING = (
    ("settings show", translatable("the settings, and any permission that I lack")),
    ("settings channels", translatable("where games may run")),
    ("settings timezone", translatable("when days, weeks and months begin")),
    ("settings reactions", translatable("whether finds get a ✅")),
    ("settings daily", translatable("post the dailies each day")),
    ("settings nonstop", translatable("keep a game always open in a channel")),
    ("settings night", translatable("run a weekly match")),
    ("settings champions", translatable("post last week's top three")),
    ("settings cheat", translatable("turn Cheat on or off")),
    ("settings language", translatable("the language to play in")),
    ("words", translatable("allow or deny words, and import lists")),
    ("scores exclude", translatable("take a player off the leaderboards and out of shared rounds")),
    ("scores include", translatable("let them back in")),
    ("scores reset", translatable("remove a player's scores, or everyone's")),
    ("scores export", translatable("get the results as a CSV file")),
)


def help_page(topic: str, games: Games, hears_typing: bool) -> Screen:
    """The page on a topic, with the menu of all topics. An unknown topic gives the first page."""
    pages = {
        START: _first_game(games, hears_typing),
        **{f"game.{name}": _game(spec, hears_typing) for name, spec in games.items()},
        "modes": _modes(games),
        "dailies": _dailies(games),
        "scores": _scores(),
        "managing": _managing(),
    }
    menu = Menu(tr("More help"), "help.topic", tuple(page.title for page in pages.values()), tuple(pages))
    return replace(pages.get(topic, pages[START]), rows=((menu,),))


def _first_game(games: Games, hears_typing: bool) -> Screen:
    first, *others = games.values()
    text = _paragraphs(
        lines(tr("**Your first game**"), first.how_to_play(hears_typing)),
        lines(
            tr("**More games**"),
            *(_command(f"{spec.name} start", tr(spec.blurb)) for spec in others),
            _command("daily", tr("one try at today's puzzles")),
        ),
    )
    return Screen(text, tr("How to play"))


def _game(spec: GameSpec[Any], hears_typing: bool) -> Screen:
    options = lines(
        tr("**Options of `/{game} start`**", game=spec.name),
        *(f"`{name}` · {tr(option.description)}" for name, option in spec.options.declared().items()),
    )
    if hears_typing:
        guessing = tr("Type your guesses in the channel, or use **Guess** or `/guess`.")
    else:
        guessing = tr("I can't read messages here, so use **Guess** or `/guess`.")
    return Screen(_paragraphs(spec.how_to_play(hears_typing), guessing, options), spec.title)


def _modes(games: Games) -> Screen:
    sections = []
    for mode, meaning in _MODES.items():
        if commands := [f"`/{name} start mode:{mode}`" for name in games if _offers(games[name], mode)]:
            sections.append(lines(f"**{mode}**", tr(meaning), *commands))
    nonstop = tr(
        "A channel always has a game open, with no clock. A manager picks it with `/settings nonstop`."
    )
    usual = tr("In an ordinary race, the first to find a word takes it. There are other ways to play.")
    return Screen(_paragraphs(usual, *sections, lines(f"**{Mode.NONSTOP}**", nonstop)), tr("Modes"))


def _offers(spec: GameSpec[Any], mode: Mode) -> bool:
    option = spec.options.declared().get("mode")
    return option is not None and mode in option.allowed


def _dailies(games: Games) -> Screen:
    text = _paragraphs(
        tr("`/daily` gives everyone the same puzzles each day, and one private try at each."),
        lines(*(f"**{spec.title}** · {spec.daily.rules()}" for spec in games.values())),
        tr("Any daily keeps your streak going. **Share** posts your result without its words."),
    )
    return Screen(text, tr("Dailies"))


def _scores() -> Screen:
    commands = lines(
        _command(
            "leaderboard", tr("this server's best, by points, wins, best round, rating, marathon or daily")
        ),
        _command("stats", tr("a player's record, with a chart")),
        _command("define", tr("what a word means")),
        _command("privacy", tr("get or erase the data that I keep about you")),
    )
    rules = tr(
        "Each server has its own scores, and practice earns none. A win needs two people who score. "
        "A rating starts at 1,000, and moves when you play against other people."
    )
    return Screen(_paragraphs(commands, rules), tr("Scores"))


def _managing() -> Screen:
    commands = lines(*(_command(name, tr(purpose)) for name, purpose in _MANAGING))
    who = tr("These need Manage Server, in a server that has added me.")
    return Screen(_paragraphs(who, commands), tr("Managing a server"))


def _command(name: str, purpose: str) -> str:
    return f"`/{name}` · {purpose}"


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)
