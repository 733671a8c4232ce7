"""Runs the demo with another bot behind it, which has no games but uses each part of Discord once."""

import asyncio

import discord
from discord import app_commands, ui
from discord.ext import commands

from cli.demo.launch import play_in_browser
from cli.serve import start_logging

SIZES = [discord.SelectOption(label="Small", value="s"), discord.SelectOption(label="Large", value="l")]


class Form(ui.Modal, title="Order"):
    name = ui.Label(text="Name", component=ui.TextInput(default="Tea"))
    notes = ui.Label(text="Notes", component=ui.TextInput(style=discord.TextStyle.paragraph))
    extra = ui.Label(text="Extra", component=ui.TextInput(required=False))
    size = ui.Label(text="Size", component=ui.Select(options=SIZES))

    async def on_submit(self, interaction):
        texts = [box.component.value for box in (self.name, self.notes, self.extra)]
        await interaction.response.send_message(f"```{[*texts, *self.size.component.values]}```")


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
    async def name(
        interaction: discord.Interaction, who: discord.Member, role: discord.Role, room: discord.TextChannel
    ):
        await interaction.response.send_message(f"{who.mention} {role.mention} {room.mention}")

    return bot


if __name__ == "__main__":
    start_logging("WARNING")
    asyncio.run(play_in_browser(build_bot, 0, fresh=True))
