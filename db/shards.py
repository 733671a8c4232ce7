"""Which of Discord's shards, and so which servers, this process is responsible for."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Shards:
    """The shard `ids` that this process runs, out of `count` in all. The default covers every server.

    DMs have server id 0, so they belong to shard 0, as they do in Discord.
    """

    count: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def share(self) -> float:
        """The fraction of all shards that this process runs."""
        return len(self.ids) / self.count

    @property
    def condition(self) -> str:
        """An SQL condition that is true of rows whose `guild_id` is in these shards."""
        return f"(guild_id >> 22) % {self.count:d} IN ({', '.join(f'{shard:d}' for shard in self.ids)})"

    def owns(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids
