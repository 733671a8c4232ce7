"""What any Discord bot needs: the client, replies, controls, time, rate limits and background tasks."""
