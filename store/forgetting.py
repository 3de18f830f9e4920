"""What goes when the bot leaves a server, or a member asks."""

import json
from collections.abc import Collection

import aiosqlite

from store.database import Database


async def _delete_everywhere(connection: aiosqlite.Connection, column: str, id_: int) -> None:
    tables = await connection.execute_fetchall(
        """SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table' AND columns.name = ?""",
        [column],
    )
    for (table,) in tables:
        await connection.execute(f"DELETE FROM {table} WHERE {column} = ?", [id_])


async def forget_user(db: Database, user_id: int) -> None:
    """Delete his rows in every table that has a `user_id`, and any cookies that he gave."""
    async with db.transaction() as connection:
        await _delete_everywhere(connection, "user_id", user_id)
        await connection.execute(
            "UPDATE leagues SET cookies = NULL, cookies_from = NULL WHERE cookies_from = ?", [user_id]
        )


async def forget_guild(db: Database, guild_id: int) -> None:
    """Delete the server's rows from every table that has a `guild_id`."""
    async with db.transaction() as connection:
        await _delete_everywhere(connection, "guild_id", guild_id)


async def record_guilds(db: Database, application_id: int, guild_ids: Collection[int]) -> None:
    """A server stays the first bot's, so that a trial with a second cannot lead to its deletion."""
    sql = "INSERT OR IGNORE INTO guilds SELECT value, ? FROM json_each(?)"
    await db.rows(sql, (application_id, json.dumps(list(guild_ids))))


async def recorded_guilds(db: Database, application_id: int) -> list[int]:
    rows = await db.json_rows(
        "SELECT guild_id FROM guilds WHERE application_id = ?", [application_id], width=1
    )
    return [guild_id for (guild_id,) in json.loads(rows)]
