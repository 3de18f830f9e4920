-- The servers that each bot has been in, to notice one that removes it while it is offline.
CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    application_id INTEGER NOT NULL
);

-- A copy is strict JSON. Its scoring is read from the column of that name.
UPDATE leagues SET copy = replace(copy, '"high":Infinity', '"high":null');
