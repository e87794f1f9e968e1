-- The fingerprint of the front end that measured it. Format 1 has it only in the name "timbre <fingerprint>".
ALTER TABLE attempts ADD COLUMN front_end TEXT;
UPDATE attempts SET front_end = (
    SELECT substr(key, length('timbre ') + 1) FROM json_each(measurements) WHERE key GLOB 'timbre *'
) WHERE json_valid(measurements);

-- The set that the child practises with: its key in vowel_sets. Format 1 took the profile's latest.
ALTER TABLE children ADD COLUMN vowel_set TEXT NOT NULL DEFAULT 'en';
UPDATE children SET vowel_set = coalesce(
    (SELECT key FROM vowel_sets WHERE profile_id = children.profile_id ORDER BY recency DESC LIMIT 1), 'en'
);

-- What a verdict depended on beside the tolerance, so that a report can mark where it changed.
ALTER TABLE attempts ADD COLUMN scorer INTEGER NOT NULL DEFAULT 1;  -- the scorer's version
ALTER TABLE attempts ADD COLUMN own_model REAL;  -- when the child's own model of the target was accepted
UPDATE attempts SET own_model = (
    SELECT max(accepted) FROM (SELECT * FROM attempts WHERE accepted LIMIT -1) AS model
    WHERE (model.profile_id, model.vowel_set, model.target) = (attempts.profile_id, attempts.vowel_set, attempts.target)
        AND model.demo <= attempts.demo AND model.accepted < attempts.time
);
-- For `score`: a digest of the recording's sound, so that it counts once.
ALTER TABLE attempts ADD COLUMN source TEXT;

-- The rest of a game's exercise, by which it is known as a lesson's step. Format 1 didn't keep it.
ALTER TABLE games ADD COLUMN vowel_set TEXT;
UPDATE games SET vowel_set = (SELECT vowel_set FROM children WHERE profile_id = games.profile_id);
ALTER TABLE games ADD COLUMN seconds REAL;
ALTER TABLE games ADD COLUMN consonant TEXT;
ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 1;  -- 0 if every prompt was skipped
