-- Names parted by spaces. NULL for an attempt from before they were listened for.
ALTER TABLE attempts ADD COLUMN remarks TEXT;

ALTER TABLE children ADD COLUMN strict_about TEXT NOT NULL DEFAULT '';  -- the remarks that cost a star
ALTER TABLE children ADD COLUMN lowest_pitch REAL;
ALTER TABLE children ADD COLUMN highest_pitch REAL;

ALTER TABLE games ADD COLUMN step TEXT;  -- the id of the lesson's step that it was played for
ALTER TABLE goals ADD COLUMN since REAL;  -- when it was set; what was reached before then doesn't count
ALTER TABLE words ADD COLUMN written TEXT;  -- as it is shown, if that isn't its spelling without the hyphens

ALTER TABLE children ADD COLUMN look TEXT;  -- 'young' or 'older'; NULL goes by the age
-- JSON: for each try its prompt, and what was pointed to or marked, or else how it ended.
ALTER TABLE games ADD COLUMN answers TEXT NOT NULL DEFAULT '[]';

-- A grown-up's recordings for the child to hear.
CREATE TABLE examples (
    profile_id INTEGER NOT NULL REFERENCES profiles(id) ON DELETE CASCADE,
    uid TEXT NOT NULL,
    vowel_set TEXT NOT NULL,
    vowel TEXT NOT NULL,
    word TEXT NOT NULL,  -- its id, or empty for the vowel alone
    name TEXT NOT NULL,  -- as it is shown when a file is opened
    wav BLOB NOT NULL,
    history TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (profile_id, uid)
);
