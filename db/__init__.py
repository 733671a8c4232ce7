"""All of the bot's SQL.

A query is a function whose first parameter is a `Connection`; run it with `Database.read` or
`Database.write`. Queries are written once, for SQLite and PostgreSQL alike. How each of the two runs
them is in `sqlite.py` and `postgres.py`.
"""
