-- Format 2. A change here needs a new format number and a step in migration.py. Dates are numbers: 202403 is March 2024.

CREATE TABLE meta (key TEXT PRIMARY KEY, value BLOB NOT NULL);

-- `stamp` (size and times) spares hashing; `digest` is of the bytes. A stale file is read again though it is unchanged.
-- A file with a `problem` may still have documents: its last good version.
CREATE TABLE files (
    source TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,
    digest TEXT NOT NULL,
    is_stale INTEGER NOT NULL,
    problem TEXT,
    modified INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    public TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL REFERENCES files ON DELETE CASCADE,
    digest TEXT NOT NULL,
    is_record INTEGER NOT NULL,
    pages TEXT NOT NULL,
    headings TEXT NOT NULL,
    text TEXT NOT NULL,
    saved TEXT,
    blocks TEXT NOT NULL
);
CREATE INDEX documents_by_source ON documents (source);

-- `block` is the name's key. `anchors` (addresses, files) tell namesakes apart, so that each keeps their id.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    public TEXT NOT NULL UNIQUE,
    block TEXT NOT NULL,
    name TEXT NOT NULL,
    named INTEGER NOT NULL,
    sort_key TEXT NOT NULL,
    anchors TEXT NOT NULL
);
CREATE INDEX people_by_block ON people (block);
CREATE INDEX people_by_name ON people (sort_key);

CREATE TABLE name_words (
    word TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (word, person)
) WITHOUT ROWID;
CREATE INDEX name_words_by_person ON name_words (person);

-- One person in one document. Statements, facts and passages belong to a subject.
-- `not_before` is null if the document has a date of its own. Otherwise `dated` follows the file, down to that date.
CREATE TABLE subjects (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    person INTEGER,
    block TEXT NOT NULL,
    found TEXT NOT NULL,
    name TEXT NOT NULL,
    user_group TEXT NOT NULL,
    emails TEXT NOT NULL,
    spans TEXT NOT NULL,
    dated INTEGER NOT NULL,
    not_before INTEGER
);
CREATE INDEX subjects_by_document ON subjects (document);
CREATE INDEX subjects_by_person ON subjects (person);
CREATE INDEX subjects_by_block ON subjects (block);

CREATE TABLE statements (
    id INTEGER PRIMARY KEY,
    subject INTEGER NOT NULL REFERENCES subjects ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    zone INTEGER NOT NULL,
    terms TEXT NOT NULL,
    denied TEXT NOT NULL
);
CREATE INDEX statements_by_subject ON statements (subject);

CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subject INTEGER NOT NULL REFERENCES subjects ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    digest BLOB NOT NULL,
    wording TEXT NOT NULL
);
CREATE INDEX passages_by_subject ON passages (subject);
CREATE INDEX passages_by_digest ON passages (digest);

-- One float32 vector for each distinct wording, all from the model named in `meta`. Ids are never reused.
CREATE TABLE vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    vector BLOB NOT NULL
);

-- The terms are made by language/terms.py, so FTS5 only has to split on spaces.
CREATE VIRTUAL TABLE statement_index USING fts5 (
    terms, denied, content = 'statements', content_rowid = 'id', columnsize = 0, tokenize = "ascii tokenchars '+#_'"
);
CREATE VIRTUAL TABLE statement_terms USING fts5vocab (statement_index, 'row');
CREATE TRIGGER statement_removed AFTER DELETE ON statements BEGIN
    INSERT INTO statement_index (statement_index, rowid, terms, denied) VALUES ('delete', old.id, old.terms, old.denied);
END;

-- New in format 2.

-- What a reader left unread, such as hidden text.
CREATE TABLE notes (document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, note TEXT NOT NULL);
CREATE INDEX notes_by_document ON notes (document);

-- `type` names a class in facts.py, and `fields` is the JSON of its own fields. See fact_terms.py for the last two.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    subject INTEGER NOT NULL REFERENCES subjects ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    confidence REAL NOT NULL,
    type TEXT NOT NULL,
    fields TEXT NOT NULL,
    terms TEXT NOT NULL,
    tally TEXT NOT NULL
);
CREATE INDEX facts_by_subject ON facts (subject, type);
CREATE INDEX facts_by_type ON facts (type, tally, subject);

CREATE VIRTUAL TABLE fact_index USING fts5 (
    terms, content = 'facts', content_rowid = 'id', columnsize = 0, tokenize = "ascii tokenchars '+#_'"
);
CREATE TRIGGER fact_removed AFTER DELETE ON facts BEGIN
    INSERT INTO fact_index (fact_index, rowid, terms) VALUES ('delete', old.id, old.terms);
END;
