-- Names parted by spaces. NULL for an attempt from before they were listened for.
ALTER TABLE attempts ADD COLUMN remarks TEXT;

ALTER TABLE children ADD COLUMN strict_about TEXT NOT NULL DEFAULT '';  -- the remarks that cost a star
ALTER TABLE children ADD COLUMN lowest_pitch REAL;
ALTER TABLE children ADD COLUMN highest_pitch REAL;

ALTER TABLE games ADD COLUMN step TEXT;  -- the id of the lesson's step that it was played for
ALTER TABLE goals ADD COLUMN since REAL;  -- when it was set; what was reached before then doesn't count
ALTER TABLE words ADD COLUMN written TEXT;  -- as it is shown, if that isn't its spelling without the hyphens
