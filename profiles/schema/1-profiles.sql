-- Every table but the first has a profile_id and refers to no other row id, so that export, import and
-- delete need to know nothing else about it.

CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a running trainer may still hold a deleted one
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL
);

CREATE TABLE vowel_sets (
    profile_id INTEGER NOT NULL REFERENCES profiles(id) ON DELETE CASCADE,
    key TEXT NOT NULL,         -- a built-in set's name, or own-1, own-2, ...
    recency INTEGER NOT NULL,  -- the highest is the set that the profile remembers
    -- Only for a user's own set:
    file_name TEXT,
    path BLOB,                 -- as the file system spells it
    labels TEXT,               -- a JSON list
    content BLOB,              -- a copy of the file
    PRIMARY KEY (profile_id, key)
);

-- The runs that can still be undone.
CREATE TABLE runs (
    profile_id INTEGER NOT NULL REFERENCES profiles(id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    set_key TEXT NOT NULL,
    command TEXT NOT NULL,
    started TEXT NOT NULL,
    learned INTEGER NOT NULL,
    PRIMARY KEY (profile_id, number),
    FOREIGN KEY (profile_id, set_key) REFERENCES vowel_sets(profile_id, key) ON DELETE CASCADE
);

CREATE TABLE observations (
    id INTEGER PRIMARY KEY,
    profile_id INTEGER NOT NULL REFERENCES profiles(id) ON DELETE CASCADE,
    set_key TEXT NOT NULL,
    run INTEGER,                 -- NULL once the run is too old to undo
    vowel TEXT NOT NULL,
    taught INTEGER NOT NULL,
    measurements TEXT NOT NULL,  -- a JSON object: name -> list of numbers
    FOREIGN KEY (profile_id, set_key) REFERENCES vowel_sets(profile_id, key) ON DELETE CASCADE,
    FOREIGN KEY (profile_id, run) REFERENCES runs(profile_id, number) ON DELETE CASCADE
);

CREATE INDEX observations_by_run ON observations(profile_id, run, set_key, vowel, taught);
