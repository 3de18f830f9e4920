-- The servers that each bot has been in, to notice one that removes it while it is offline.
CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    application_id INTEGER NOT NULL
);
