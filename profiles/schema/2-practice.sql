-- The fingerprint of the front end that measured it. Format 1 has it only in the name "timbre <fingerprint>".
ALTER TABLE attempts ADD COLUMN front_end TEXT;
UPDATE attempts SET front_end = (
    SELECT substr(key, length('timbre ') + 1) FROM json_each(measurements) WHERE key GLOB 'timbre *'
) WHERE json_valid(measurements);
