"""All that one seed's run consists of. Steps act on it, and rules look at it."""

import asyncio
import hashlib
import random
from datetime import timedelta

import simcord
from simcord.backend.errors import BackendError, SetupError

from tests.club import Club
from tests.simulation.machine.process import Process
from tests.simulation.servers import MANAGER, NAMES, Person, Server
from tests.simulation.sights import Sight
from tests.simulation.tally import Tally
from tests.simulation.timeline import Condition, Timeline

# What SimCord raises when a user reaches for a message or a channel that has gone.
GONE = (BackendError, SetupError)


class SimulatedDiscord(simcord.Env):
    async def _settle_internal(self, **_):
        """Users act without waiting for the bot to finish, as real ones do."""


class World:
    def __init__(self, seed, path):
        self.rng, self.path = random.Random(seed), path
        self.env = SimulatedDiscord(None)
        self.backend = self.env.backend
        self.epoch = self.env.now().timestamp()
        self.timeline = Timeline(self.backend.clock)
        self.tally = Tally(self.timeline, self.epoch)
        self.story, self.complaints = [], []
        self.fingerprint = hashlib.sha256()  # of all that the bot showed, to tell whether a replay is exact
        self.watchers = []  # each is called with every Sight
        self.on_complaint = lambda: None
        self.background = set()
        self.process = None
        self._roles_held = set()  # each (member, role) that there has ever been
        self.club = Club(self.env, path, rebuild=None)
        self.servers = [
            self._new_server(name) for name in ("North", "South", "West")[: self.rng.randint(2, 3)]
        ]
        self.people = [self._new_person(name) for name in NAMES]
        # Most steps happen here and to this person, so that they run into each other.
        self.server, self.channel, self.person = self.servers[0], self.servers[0].channels[0], self.people[0]
        self.backend.subscribers.append(self._see)

    @property
    def now(self):
        return self.timeline.now

    @property
    def is_reachable(self):
        """Whether a command would get to the bot."""
        return not (self.timeline.holds(Condition.DOWN) or self.timeline.holds(Condition.OFFLINE))

    def tell(self, line):
        """Add a line to the story."""
        self.story.append(f"{self.clock_time(self.now)}  {line}")

    def clock_time(self, at):
        return f"{self.env.now() + timedelta(seconds=at - self.now):%a %H:%M:%S.%f}"[:-5]

    def complain(self, rule, problem):
        if (rule, problem) not in self.complaints:
            self.complaints.append((rule, problem))
            self.tell(f"BROKEN {rule}: {problem}")
            self.on_complaint()

    def in_background(self, work):
        """Let something go on while further steps are drawn."""

        task = asyncio.create_task(self.unless_gone(work))
        self.background.add(task)
        task.add_done_callback(self._finished)

    async def unless_gone(self, work):
        """Do something as a user, who gives up if the message or channel that they need has gone."""
        try:
            await work
        except GONE as error:
            self.tell(f"(someone gives up: {str(error).splitlines()[0]})")

    def new_process(self):
        self.process = Process(self.env, self.path, self.timeline, self.rng)
        return self.process

    def new_channel(self, server):
        name = f"{server.guild.name.lower()}-{self.rng.randrange(100, 1000)}"
        server.channels.append(server.guild.create_text_channel(name))

    def person_named(self, name):
        return next((person for person in self.people if str(person) == name), None)

    def messages_in(self, channel_id):
        """The bot's messages that are in a channel now, private ones included."""
        messages = self.backend.messages.get(channel_id, {}).values()
        return [Sight.of(each, self.now) for each in messages if each.author_id == self.backend.bot_user.id]

    def reader_of(self, sight):
        """The id of the one user who can see a private message. None for a public one."""
        message = self.backend.get_message(sight.channel_id, sight.id)
        return int(message.interaction_metadata["user"]["id"]) if sight.is_private else None

    def boards_of(self, round):
        return [sight for sight in self.messages_in(round.channel_id) if sight.round_id == round.id]

    def day_in(self, server, at):
        return server.day_at(self.epoch, at)

    def server_of(self, channel_id):
        """None for a DM."""
        guild_id = self.backend.channels[channel_id].guild_id
        return next((server for server in self.servers if server.id == guild_id), None)

    def where(self, channel_id):
        channel = self.backend.channels.get(channel_id)
        return "a deleted channel" if not channel else f"#{channel.name}" if channel.guild_id else "a DM"

    def _finished(self, task):
        self.background.discard(task)
        if not task.cancelled() and task.exception():
            task.get_loop().call_exception_handler(
                {"message": "A step failed", "exception": task.exception()}
            )

    def _new_server(self, name):
        guild = self.env.create_guild(name)
        manager = self.club.join(MANAGER, guild=guild, administrator=True)
        server = Server(guild, manager, [])
        for _ in range(2):
            self.new_channel(server)
        return server

    def _new_person(self, name):
        person = Person(self.env.create_user(name), self.rng.choice(self.servers))
        for server in self.servers:
            server.members[person] = self.club.join(name, guild=server.guild, user=person.user)
        return person

    def _see(self, event, payload):
        if event == "MESSAGE_REACTION_ADD" and payload["emoji"]["name"] == "✅":
            self.tally.ticked.add(int(payload["message_id"]))
        elif event == "GUILD_MEMBER_UPDATE":
            self._see_roles(payload)
        elif event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            message = self.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            if message.author_id == self.backend.bot_user.id:
                # This runs inside the bot's request, which mustn't be failed by a mistake of the simulation.
                try:
                    self._see_message(Sight.of(message, self.now), is_new=event == "MESSAGE_CREATE")
                except Exception as error:
                    asyncio.get_running_loop().call_exception_handler(
                        {"message": "A rule failed", "exception": error}
                    )

    def _see_roles(self, member):
        """A role is seen here as it is given, since the bot also takes back one that has become unsafe."""
        held = {(int(member["user"]["id"]), int(role)) for role in member["roles"]}
        for _, role in held - self._roles_held:
            unsafe = self.timeline.during([Condition.MODERATING], self.now, self.now, role)
            if any(each.start < self.now - 1 for each in unsafe) and self.timeline.is_healthy(
                self.now - 60, self.now
            ):
                self.complain("no_prize_makes_a_moderator", "a role with Administrator was given")
        self._roles_held |= held

    def _see_message(self, sight, is_new):
        self.fingerprint.update(repr(sight).encode())
        if sight.round_id:
            self._see_board(sight)
        elif sight.card_subject:
            self._see_card(sight, is_new)
        elif assignment := self.tally.assignments.get(sight.assignment_id):
            assignment.versions.append(sight)
            self.tell(f"  {assignment} is {'posted' if is_new else 'edited'} {sight.numbers_after('✅')}")
        elif is_new and not (sight.is_answer or sight.is_private) and self.server_of(sight.channel_id):
            self.tally.posts.append(sight)
            self.tell(f"  the bot posts in {self.where(sight.channel_id)}: {sight.title or sight.text}")
        for watch in self.watchers:
            watch(sight)

    def _see_card(self, sight, is_new):
        server = self.server_of(sight.channel_id)
        is_replacement = self.tally.note_card(sight, server)
        card = self.tally.cards[server, sight.card_subject]
        if is_new and not (is_replacement or card.is_challenge):
            self.tally.posts.append(sight)
        scores = sight.standings or sight.score_lines or ""
        self.tell(
            f"  {card} is {'posted' if is_new else 'edited'} in {self.where(sight.channel_id)} {scores}"
        )

    def _see_board(self, board):
        game = self.club.game_of_round(board.channel_id, board.round_id)
        if board.round_id not in self.tally.rounds:
            if game is None:
                return  # the round was given up while its first board was on the way, as at a kick
            channel = self.backend.channels[board.channel_id]
            owner = next((person for person in self.people if person.id in channel.recipient_ids), None)
            self.tally.add_round(board, game, self.server_of(board.channel_id), owner)
        round = self.tally.rounds[board.round_id]
        if round.is_duel and game:
            round.secrets |= {side.player: side.secret for side in game.sides if side.player >= 0}
        if board.is_live and not round.live_boards:
            self.tell(f"  {round} appears in {self.where(board.channel_id)}")
        elif not board.is_live and not round.is_over:
            self.tell(f"  {round} ends {board.standings or board.own_points or ''}")
        self.tally.note_board(board)
