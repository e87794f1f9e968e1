-- The speech-training aid's records. Times are seconds since 1970, frequencies Hz.
-- `demo` marks rows made from the synthetic demo recording: they are seen in demo runs only.

CREATE TABLE children (
    profile_id INTEGER NOT NULL UNIQUE REFERENCES profiles(id) ON DELETE CASCADE,
    age REAL,
    animal TEXT NOT NULL,
    tolerance REAL NOT NULL,
    keeps_recordings INTEGER NOT NULL,
    lesson TEXT NOT NULL  -- JSON list of steps
);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    profile_id INTEGER NOT NULL REFERENCES profiles(id) ON DELETE CASCADE,
    time REAL NOT NULL,
    vowel_set TEXT NOT NULL,  -- its key in vowel_sets
    exercise TEXT NOT NULL,
    feedback INTEGER NOT NULL,
    demo INTEGER NOT NULL,
    target TEXT NOT NULL,
    scored_hit INTEGER NOT NULL,
    ruled_hit INTEGER,  -- the therapist's verdict, which stands above the score
    closeness REAL NOT NULL,
    distance REAL,
    nearest TEXT,
    advice TEXT,
    tolerance REAL NOT NULL,
    seconds REAL NOT NULL,
    f0 REAL,
    f1 REAL,
    f2 REAL,
    placed_f1 REAL,  -- scaled to the reference voice
    placed_f2 REAL,
    size REAL,
    accepted REAL,  -- when the therapist made it the child's model; the latest one counts
    measurements TEXT NOT NULL,  -- JSON
    sound BLOB  -- WAV, only if the child keeps recordings
);
CREATE INDEX attempts_of_profile ON attempts(profile_id, time);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    profile_id INTEGER NOT NULL REFERENCES profiles(id) ON DELETE CASCADE,
    time REAL NOT NULL,
    demo INTEGER NOT NULL,
    exercise TEXT NOT NULL,
    vowels TEXT NOT NULL,  -- JSON list of IPA
    stars INTEGER NOT NULL,
    goal INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    won INTEGER NOT NULL
);
CREATE INDEX games_of_profile ON games(profile_id, time);
