-- Format 1's program may have gone on writing while its database was upgraded. Its rows have no uid.
UPDATE attempts SET uid = digest('late', time, target, measurements, id), context = CASE
    WHEN exercise = 'syllable' THEN 'syllable' WHEN exercise IN ('word', 'test', 'recording') THEN 'word' ELSE 'alone'
END WHERE uid IS NULL;
UPDATE games SET uid = digest('late game', time, id) WHERE uid IS NULL;
CREATE TRIGGER attempts_need_a_uid BEFORE INSERT ON attempts WHEN new.uid IS NULL BEGIN
    SELECT RAISE(ABORT, 'The records were upgraded. Quit this vowelscope, and start the new one.');
END;
CREATE TRIGGER games_need_a_uid BEFORE INSERT ON games WHEN new.uid IS NULL BEGIN
    SELECT RAISE(ABORT, 'The records were upgraded. Quit this vowelscope, and start the new one.');
END;

-- For each field that was changed, the ids of all the changes that its value replaces or comes from: a JSON
-- object of lists. It lies in the row, so it can't travel without the value.
ALTER TABLE children ADD COLUMN history TEXT NOT NULL DEFAULT '{}';
ALTER TABLE attempts ADD COLUMN history TEXT NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN history TEXT NOT NULL DEFAULT '{}';
ALTER TABLE goals ADD COLUMN history TEXT NOT NULL DEFAULT '{}';
ALTER TABLE notes ADD COLUMN history TEXT NOT NULL DEFAULT '{}';
ALTER TABLE words ADD COLUMN history TEXT NOT NULL DEFAULT '{}';
ALTER TABLE vowel_sets ADD COLUMN history TEXT NOT NULL DEFAULT '{}';

CREATE TEMP VIEW histories AS SELECT profile_id, row_uid, json_group_object(field, json_array(digest(stamp))) AS history
FROM edits WHERE field NOT IN ('deleted', 'sound', 'keeps_recordings') GROUP BY profile_id, row_uid;
UPDATE children SET history = h.history FROM histories AS h WHERE (h.profile_id, row_uid) = (children.profile_id, uid);
UPDATE attempts SET history = h.history FROM histories AS h WHERE (h.profile_id, row_uid) = (attempts.profile_id, uid);
UPDATE games SET history = h.history FROM histories AS h WHERE (h.profile_id, row_uid) = (games.profile_id, uid);
UPDATE goals SET history = h.history FROM histories AS h WHERE (h.profile_id, row_uid) = (goals.profile_id, uid);
DROP VIEW histories;
-- A note's stamp may have come without its text, so it counts only together with the text.
UPDATE notes SET history = (
    SELECT json_group_object(field, json_array(digest(stamp, text, day))) FROM edits
    WHERE (edits.profile_id, row_uid) = (notes.profile_id, uid)
);

CREATE TABLE deletions (
    profile_id INTEGER NOT NULL REFERENCES profiles(id) ON DELETE CASCADE,
    row_uid TEXT NOT NULL,
    seen TEXT NOT NULL,  -- JSON list: the ids of the deletion, and of every change that the row had had
    PRIMARY KEY (profile_id, row_uid)
);
INSERT INTO deletions SELECT profile_id, row_uid, json_group_array(digest(stamp)) FROM edits
GROUP BY profile_id, row_uid HAVING max(field = 'deleted');
DROP TABLE edits;

-- So that an old backup doesn't bring a deleted child back unasked.
CREATE TABLE deleted_identities (identity TEXT NOT NULL PRIMARY KEY ON CONFLICT IGNORE);
