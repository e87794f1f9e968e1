-- Names parted by spaces. NULL for an attempt from before they were listened for.
ALTER TABLE attempts ADD COLUMN remarks TEXT;

ALTER TABLE children ADD COLUMN strict_about TEXT NOT NULL DEFAULT '';  -- the remarks that cost a star
ALTER TABLE children ADD COLUMN lowest_pitch REAL;
ALTER TABLE children ADD COLUMN highest_pitch REAL;
