"""The dailies: a contest for each game each day, with the same puzzle in every server."""

import asyncio
import random
from dataclasses import replace
from datetime import date, timedelta, timezone
from itertools import chain

import discord

from cogs.contests import daily_card, daily_screens, regulars
from cogs.contests.entrance import Entrance
from cogs.contests.homes import Home, Homes
from cogs.contests.keeper import CardDrawing, CardKeeper, CardKind
from cogs.contests.sharing import finished_daily, result_of
from cogs.core import replies
from cogs.core.controls import control
from cogs.core.places import Place
from cogs.core.services import Services
from cogs.rounds.practice import open_practice
from cogs.rounds.rounds import Rounds
from cogs.ui.names import name_record
from cogs.ui.screen import Screen, control_id, lines
from cogs.ui.table_page import TablePage
from data.dates import read_date
from db import contest_tables, contests, players, schedules, servers, tries
from db import rounds as stored_rounds
from db.contest_cards import ContestCard
from db.contests import DAILY, Contest, daily_id
from db.schedules import DAILY_POST_KIND
from engine.calendar import local_day, streak
from engine.errors import InputError
from engine.messages import full_date, tr, use_translation

LATEST_ZONE = timezone(timedelta(hours=-12))  # where each day ends last


class Dailies:
    def __init__(self, services: Services, rounds: Rounds, entrance: Entrance, keeper: CardKeeper) -> None:
        self._database, self._languages = services.database, services.languages
        self._clock, self._rng = services.clock, services.rng
        self._rounds, self._games, self._entrance = rounds, rounds.games, entrance
        self._titles = {name: spec.title for name, spec in rounds.games.items()}
        self._homes = Homes(services)
        keeper.kinds[DAILY] = CardKind(self._draw_card, "daily.places")

    async def answer(
        self, interaction: discord.Interaction, game: str | None, typed_date: str | None
    ) -> None:
        """Answer /daily."""
        if game and Place.of(interaction).is_solo:
            replies.expect_public_answer(interaction)
        if typed_date and (day := await self._earlier_day(interaction, typed_date)):
            if game:
                return await self.offer_earlier(interaction, game, str(day))
            await replies.tell(interaction, daily_screens.earlier_menu(day, self._titles))
            return None
        return await (self.offer(interaction, game) if game else self.show_menu(interaction))

    @control("daily.menu")
    async def show_menu(self, interaction: discord.Interaction) -> None:
        home, player, read = await self._homes.of(interaction), interaction.user.id, self._database.read
        tried = await read(tries.of_day, player, home.today, home.language)
        ranks = {
            game: await read(contest_tables.rank, home.id, daily_id(home.today, game), player)
            for game in tried
            if home.id
        }
        days = streak(await read(tries.days_played, player), home.today)
        menu = daily_screens.menu(home.today, self._titles, tried, ranks, days, has_server=bool(home.id))
        if Place.of(interaction).is_solo:
            menu = replace(menu, text=lines(menu.text, self._homes.explain(home.id)))
        await replies.tell(interaction, menu)

    @control("daily.play")
    async def offer(self, interaction: discord.Interaction, game: str) -> None:
        place, spec = Place.of(interaction), self._games[game]
        if place.is_solo:
            replies.expect_public_answer(interaction)
        if await self._bring_back(interaction, game):
            return
        home = await self._homes.of(interaction)
        if await self._show_if_played(interaction, game, home.today, home.language):
            return
        if place.is_solo:
            await self._begin(interaction, game, home, 0)
            await replies.tell(interaction, self._homes.explain(home.id))
            return
        await self._database.write(players.save_names, [name_record(interaction.user, home.id)])
        start_id = control_id("daily.start", game, home.today, home.id, place.channel_id)
        title, rules = (
            tr("Daily {title}", title=spec.title),
            lines(spec.daily.rules(), tr("You have one try.")),
        )
        if not await self._entrance.invite(interaction, (game, home.today, home.id), title, rules, start_id):
            await self._begin(interaction, game, home, place.channel_id)

    @control("daily.start")
    async def start(
        self, interaction: discord.Interaction, game: str, day: str, home_id: int, origin_id: int
    ) -> None:
        home = await self._homes.with_id(home_id)
        # Otherwise an old button would score in a server that its player has left.
        if day != str(home.today):
            raise InputError(tr("That was an earlier day's puzzle. Use `/daily` in the server for today's."))
        if not Place.of(interaction).is_solo and await self._bring_back(interaction, game):
            return
        if not await self._show_if_played(interaction, game, home.today, home.language):
            await self._begin(interaction, game, home, origin_id)

    @control("daily.next")
    async def start_next(self, interaction: discord.Interaction, round_id: int) -> None:
        """Start a daily that the player hasn't played today, for the same server as their last."""
        last = await self._database.read(tries.of_round, round_id)
        # A reset takes a try out of its server, but its round still says which that was.
        stored = await self._database.read(stored_rounds.find, round_id)
        home = await self._homes.of(interaction, stored.record.home_id if stored else None)
        tried = await self._database.read(tries.of_day, interaction.user.id, home.today, home.language)
        # A second press mustn't use up another daily, so it leads to the one that the first began.
        begun = (game for game, own in tried.items() if own.round_id > round_id and not own.is_over)
        if not (game := next(chain(begun, (name for name in self._games if name not in tried)), None)):
            return await self.show_menu(interaction)
        is_same_server = last is not None and last.home_id == home.id
        await self.start(
            interaction, game, str(home.today), home.id, last.origin_id if last and is_same_server else 0
        )
        if Place.of(interaction).is_solo and not is_same_server:
            await replies.tell(interaction, self._homes.explain(home.id))
        return None

    @control("daily.earlier")
    async def offer_earlier(self, interaction: discord.Interaction, game: str, day: str) -> None:
        spec, home = self._games[game], await self._homes.of(interaction)
        title = tr("Daily {title}, {day}", title=spec.title, day=full_date(date.fromisoformat(day)))
        rules = lines(spec.daily.rules(), daily_screens.unranked_note())
        start_id = control_id("daily.start_earlier", game, day, home.id)
        if Place.of(interaction).is_solo or not await self._entrance.invite(
            interaction, start_id, title, rules, start_id
        ):
            await self.start_earlier(interaction, game, day, home.id)

    @control("daily.start_earlier")
    async def start_earlier(
        self, interaction: discord.Interaction, game: str, day: str, home_id: int
    ) -> None:
        spec, home = self._games[game], await self._homes.with_id(home_id)
        if day >= str(home.today):  # the server's time zone has moved west since the button was made
            raise InputError(tr("That day's puzzle isn't over yet. Use `/daily` for today's."))
        lexicon, contest_id = await self._languages.lexicon(home.language), daily_id(day, game)
        if await self._entrance.bring_back(
            interaction, lambda round: (round.daily, round.game) == (day, game)
        ):
            return
        # This raises if their own try is still in play, since practice would show them its answer.
        await self._entrance.finished_try(interaction, contest_id, home.language)
        is_over_everywhere = date.fromisoformat(day) < local_day(self._clock.now(), LATEST_ZONE)
        if is_over_everywhere and not await self._database.read(contests.find, contest_id, home.language):
            # Nobody played it. This gives everyone who asks the same one, with nothing to store.
            puzzle = spec.daily.deal(lexicon, random.Random(f"{contest_id} {home.language}"))
        else:
            puzzle = spec.game.puzzle_type.load((await self._contest(game, day, home.language)).puzzle)
        await open_practice(self._rounds, interaction, spec, puzzle, lexicon, daily=day, home_id=home_id)

    @control("daily.places")
    async def show_places(self, interaction: discord.Interaction, day: str) -> None:
        await replies.tell(interaction, await self._places(interaction, date.fromisoformat(day), None))

    @control("daily.turn")
    async def turn_places(self, interaction: discord.Interaction, day: str, page: int = -1) -> None:
        screen = await self._places(interaction, date.fromisoformat(day), None if page < 0 else page)
        await replies.update(interaction, screen)

    @control("daily.regulars")
    async def show_regulars(self, interaction: discord.Interaction, monday: str) -> None:
        await replies.tell(interaction, await self._regulars(interaction, monday, 0))

    @control("daily.turn_regulars")
    async def turn_regulars(self, interaction: discord.Interaction, monday: str, page: int) -> None:
        await replies.update(interaction, await self._regulars(interaction, monday, page))

    async def _regulars(self, interaction: discord.Interaction, monday: str, page: int) -> Screen:
        home_id = await self._homes.server_of(interaction)
        return await self._database.read(regulars.read_page, home_id, date.fromisoformat(monday), page)

    async def _places(self, interaction: discord.Interaction, day: date, number: int | None) -> Screen:
        home_id, reader = await self._homes.server_of(interaction), interaction.user.id
        results = await self._database.read(contest_tables.of_day, home_id, day)
        page = TablePage.of(results.totals, reader, number)
        names = await self._database.read(players.names_of, home_id, page.players)
        return daily_screens.places(day, results, page, names, reader, self._titles)

    async def _earlier_day(self, interaction: discord.Interaction, typed: str) -> date | None:
        """The day that a player typed, or None if it is today."""
        today = (await self._homes.of(interaction)).today
        day = await asyncio.to_thread(read_date, typed, today)
        if day > today:
            raise InputError(
                tr(
                    "{day} is in the future. Today is {today} here.",
                    day=full_date(day),
                    today=full_date(today),
                )
            )
        return None if day == today else day

    async def _bring_back(self, interaction: discord.Interaction, game: str) -> bool:
        return await self._entrance.bring_back(
            interaction, lambda round: bool(round.daily and round.contest_id) and round.game == game
        )

    async def _begin(self, interaction: discord.Interaction, game: str, home: Home, origin_id: int) -> None:
        contest = await self._contest(game, str(home.today), home.language)
        await self._entrance.begin(interaction, contest, home.id, origin_id)

    async def _contest(self, game: str, day: str, language: str) -> Contest:
        """A day's puzzle is drawn when its first player starts it."""
        if stored := await self._database.read(contests.find, daily_id(day, game), language):
            return stored
        puzzle = self._games[game].daily.deal(await self._languages.lexicon(language), self._rng)
        drawn = Contest(daily_id(day, game), language, DAILY, game, puzzle.dump(), day)
        return await self._database.write(contests.add, drawn)

    async def _show_if_played(
        self, interaction: discord.Interaction, game: str, day: date, language: str
    ) -> bool:
        tried = await self._entrance.finished_try(interaction, daily_id(day, game), language)
        if tried:
            scene = await finished_daily(self._rounds, self._database, tried.round_id, interaction.user)
            screen, placing = result_of(scene, self._games), scene.placing
            text = lines(
                screen.text,
                placing.rank_line() if placing else "",
                tr("You have played this one. There is a new one at midnight."),
            )
            await replies.tell(
                interaction, replace(screen, text=text, rows=(scene.final_buttons(scene.again_button()),))
            )
        return bool(tried)

    async def _draw_card(self, card: ContestCard) -> CardDrawing:
        day, read = date.fromisoformat(card.subject), self._database.read
        server, schedule = (
            await read(servers.load, card.home_id),
            await read(schedules.load, card.home_id, DAILY_POST_KIND),
        )
        use_translation(await self._languages.translation(server.language))
        screen = daily_card.draw(await read(daily_card.read_news, card.home_id, day), self._titles)
        is_current = (
            day == local_day(self._clock.now(), server.zone) and schedule.channel_id == card.channel_id
        )
        return CardDrawing(screen, may_post=is_current)
