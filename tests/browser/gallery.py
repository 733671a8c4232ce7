"""Runs the demo with another bot behind it, which has no games but uses each part of Discord once."""

import asyncio
from functools import partial
from io import BytesIO

import discord
from discord import app_commands, ui
from discord.ext import commands

from cli.demo.launch import play_in_browser
from cli.serve import start_logging

SIZES = [discord.SelectOption(label="Small", value="s"), discord.SelectOption(label="Large", value="l")]


def options(kind, *labels):
    return [kind(label=label, description=f"All about {label.lower()}") for label in labels]


def menu(placeholder, *labels):
    """A menu whose last option is the chosen one."""
    select = ui.Select(placeholder=placeholder, options=options(discord.SelectOption, *labels))
    select.options[-1].default = True
    return select


class Form(ui.Modal, title="Order"):
    name = ui.Label(text="Name", component=ui.TextInput(default="Tea"))
    notes = ui.Label(text="Notes", component=ui.TextInput(style=discord.TextStyle.paragraph))
    extra = ui.Label(text="Extra", component=ui.TextInput(required=False))
    size = ui.Label(text="Size", component=ui.Select(options=SIZES))

    async def on_submit(self, interaction):
        texts = [box.component.value for box in (self.name, self.notes, self.extra)]
        await interaction.response.send_message(f"```{[*texts, *self.size.component.values]}```")


class Survey(ui.Modal, title="Survey"):
    about = ui.TextDisplay("Answer **all** of these.")
    size = ui.Label(text="Size", component=ui.RadioGroup(options=options(discord.RadioGroupOption, "S", "L")))
    extras = ui.Label(
        text="Extras",
        component=ui.CheckboxGroup(
            options=options(discord.CheckboxGroupOption, "Ice", "Jam", "Nut"), max_values=2
        ),
    )
    again = ui.Label(text="Again", description="The same next week", component=ui.Checkbox())
    file = ui.Label(text="Recipe", component=ui.FileUpload())

    async def on_submit(self, interaction):
        [file] = self.file.component.values
        answers = [self.size.component.value, self.extras.component.values, self.again.component.value]
        await interaction.response.send_message(f"```{[*answers, file.filename, await file.read()]}```")


class Setup(ui.Modal, title="Set up"):
    pace = ui.Label(text="Pace", description="How fast to play", component=menu("Pace", "Slow", "Fast"))
    room = ui.Label(text="Room", component=ui.ChannelSelect(placeholder="Which room?", required=True))
    role = ui.Label(text="Role", component=ui.RoleSelect(placeholder="Which role?", required=False))
    who = ui.Label(text="Who", component=ui.UserSelect(placeholder="Which members?", max_values=2))
    title_box = ui.Label(text="Title", component=ui.TextInput(default="Night"))

    async def on_submit(self, interaction):
        names = [[each.name for each in box.component.values] for box in (self.room, self.role, self.who)]
        answers = [*self.pace.component.values, *names, self.title_box.component.value]
        await interaction.response.send_message(f"```{answers}```")


class Card(ui.View):
    """Three menus that keep what was chosen, and a full row of buttons."""

    def __init__(self):
        super().__init__(timeout=None)
        for each in (menu("Game", "Twist", "Wheel"), menu("Mode", "Race", "Calm"), menu("Time", "1", "2")):
            each.callback = partial(self.choose, each)
            self.add_item(each)
        for label in ("Start", "A", "B", "C", "More"):
            self.add_item(ui.Button(label=label))

    async def choose(self, chosen, interaction):
        for option in chosen.options:
            option.default = option.value in chosen.values
        await interaction.response.edit_message(view=self)


class Pickers(ui.View):
    @ui.select(
        cls=ui.ChannelSelect, placeholder="Room", channel_types=[discord.ChannelType.text], min_values=0
    )
    async def room(self, interaction, menu):
        menu.default_values = menu.values
        content = f"Rooms: {[room.name for room in menu.values]}"
        await interaction.response.edit_message(content=content, view=self)

    @ui.select(cls=ui.UserSelect, placeholder="Member")
    async def member(self, interaction, menu):
        await interaction.response.edit_message(content=f"Member: {menu.values[0].name}")

    @ui.select(cls=ui.ChannelSelect, placeholder="Voice", channel_types=[discord.ChannelType.voice])
    async def voice(self, interaction, menu):
        await interaction.response.edit_message(content=menu.values[0].mention)


class Panel(ui.View):
    @ui.select(placeholder="Size", options=SIZES)
    async def size(self, interaction, menu):
        await interaction.response.edit_message(content=f"Size is {menu.values[0]}")

    @ui.select(cls=ui.RoleSelect, placeholder="Roles", max_values=2)
    async def roles(self, interaction, menu):
        await interaction.response.edit_message(content=" and ".join(role.mention for role in menu.values))

    @ui.button(label="Close")
    async def close(self, interaction, _):
        await interaction.response.defer()
        await interaction.delete_original_response()


def build_bot(_database, _shards, simulation):
    bot = commands.Bot("!", intents=discord.Intents.default() | discord.Intents(message_content=True))
    bot.setup_hook = bot.tree.sync
    group = app_commands.Group(name="gallery", description="Gallery: a game that the page has never met")
    bot.tree.add_command(group)

    @group.command()
    async def start(interaction: discord.Interaction):
        await interaction.response.defer()
        await simulation.sleep(3)
        embed = discord.Embed(
            title="Ready", description=f"It ends <t:{int(interaction.created_at.timestamp()) + 7200}:R>"
        )
        await interaction.edit_original_response(
            embed=embed.add_field(name="Locale", value=interaction.locale.value)
        )

    @group.command()
    async def form(interaction: discord.Interaction):
        await interaction.response.send_modal(Form())

    @group.command()
    async def panel(interaction: discord.Interaction):
        await interaction.response.send_message("A panel", view=Panel(timeout=None), ephemeral=True)

    @group.command()
    async def survey(interaction: discord.Interaction):
        await interaction.response.send_modal(Survey())

    @group.command()
    async def setup(interaction: discord.Interaction):
        await interaction.response.send_modal(Setup())

    @group.command()
    async def card(interaction: discord.Interaction):
        await interaction.response.send_message("A card", view=Card(), ephemeral=True)

    @group.command()
    async def pickers(interaction: discord.Interaction):
        await interaction.response.send_message("Pick", view=Pickers(timeout=None), ephemeral=True)

    @group.command()
    async def links(interaction: discord.Interaction):
        embed = discord.Embed(description="Try </gallery card:1>\nor </gallery name:1>, or ||a|| guess.")
        embed.add_field(name="More", value=f"In {interaction.channel.mention}, or [x](https://example.com)")
        view = ui.View().add_item(ui.Button(label="Go", url="https://example.com"))
        file = discord.File(BytesIO(b"tea"), "a.txt")
        await interaction.response.send_message("Use </close:2>.", embed=embed, view=view, file=file)

    notes = []

    @group.command()
    async def note(interaction: discord.Interaction):
        notes.append(interaction)
        await interaction.response.send_message("A note", view=Panel(timeout=None), ephemeral=True)

    @bot.tree.command()
    async def close(interaction: discord.Interaction):
        """Edit the first note and delete the second, each with its own token."""
        await interaction.response.send_message("Closing")
        await notes[0].edit_original_response(content="It is over", view=None)
        await notes[1].delete_original_response()

    @group.command()
    async def name(
        interaction: discord.Interaction, who: discord.Member, role: discord.Role, room: discord.TextChannel
    ):
        await interaction.response.send_message(f"{who.mention} {role.mention} {room.mention}")

    return bot


if __name__ == "__main__":
    start_logging("WARNING")
    asyncio.run(play_in_browser(build_bot, 0, fresh=True))
