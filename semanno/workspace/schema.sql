-- Format 2 of the catalogue. Every `content` is JSON.

-- base, abstracts (whether the graph has them) and generation (the current graph's folder).
CREATE TABLE setting (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The active version of each vocabulary, whole and with its rules applied, so that it needs no file.
-- `kind` is "installed" (by name), "incidental" (it came with papers) or "categories" (a classifier's).
-- `content` is [concepts, deprecated], and `original` the same without the rules, if there are any.
-- Concepts are arrays, so their classes may gain fields only at the end, and with defaults.
CREATE TABLE vocabulary (scheme TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, kind TEXT NOT NULL,
                         digest TEXT NOT NULL, about TEXT NOT NULL, rules TEXT NOT NULL, notes TEXT NOT NULL,
                         content TEXT NOT NULL, original TEXT);

-- The file of a classifier, or of what `vocab train` has learnt. It is here to change with its annotations.
CREATE TABLE model (scheme TEXT PRIMARY KEY REFERENCES vocabulary ON DELETE CASCADE ON UPDATE CASCADE,
                    digest TEXT NOT NULL, file BLOB NOT NULL);

CREATE TABLE run (id TEXT PRIMARY KEY, content TEXT NOT NULL);

-- What a paper's records say together. `name` and `venue` are the last parts of IRIs.
CREATE TABLE paper (number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
                    venue TEXT, venue_title TEXT, in_dblp INTEGER, content TEXT);
CREATE INDEX paper_venue ON paper (venue, venue_title) WHERE venue IS NOT NULL;

-- Each source's own record, as it was read. The higher the number, the later it was added.
-- `digest` is of `content`, and stands in for a missing `id`.
CREATE TABLE record (number INTEGER PRIMARY KEY, paper INTEGER NOT NULL REFERENCES paper ON DELETE CASCADE,
                     source TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, content TEXT NOT NULL);
CREATE INDEX record_paper ON record (paper);
CREATE INDEX record_id ON record (id, source, digest);

-- What identifies a record across sources: "doi:10.1000/182", "arxiv:0704.0090", "title:" and a digest.
CREATE TABLE record_key (record INTEGER REFERENCES record ON DELETE CASCADE ON UPDATE CASCADE, key TEXT,
                         PRIMARY KEY (record, key)) WITHOUT ROWID;
CREATE INDEX record_key_key ON record_key (key);

-- A person exists as long as they have a row here.
CREATE TABLE authorship (paper INTEGER REFERENCES paper ON DELETE CASCADE, position INTEGER,
                         person TEXT NOT NULL, name TEXT NOT NULL,
                         orcid TEXT, dblp_pid TEXT, dblp_name TEXT, scopus_id TEXT,
                         PRIMARY KEY (paper, position)) WITHOUT ROWID;
CREATE INDEX authorship_person ON authorship (person);
CREATE INDEX authorship_orcid ON authorship (orcid) WHERE orcid IS NOT NULL;
CREATE INDEX authorship_dblp_pid ON authorship (dblp_pid) WHERE dblp_pid IS NOT NULL;
CREATE INDEX authorship_dblp_name ON authorship (dblp_name) WHERE dblp_name IS NOT NULL;
CREATE INDEX authorship_scopus_id ON authorship (scopus_id) WHERE scopus_id IS NOT NULL;

-- A paper's topics from one vocabulary, with scores and evidence. `broader` lists the IRIs of its
-- super-topics; format 1 lacked it.
CREATE TABLE annotation (paper INTEGER NOT NULL REFERENCES paper ON DELETE CASCADE,
                         scheme TEXT NOT NULL REFERENCES vocabulary ON UPDATE CASCADE,
                         run TEXT NOT NULL REFERENCES run, topics TEXT NOT NULL,
                         broader TEXT NOT NULL DEFAULT '[]', PRIMARY KEY (paper, scheme));
CREATE INDEX annotation_run ON annotation (run);

-- Papers and people that were merged away, as paths under the base IRI.
CREATE TABLE redirect (old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID;

-- What a person has said of a paper's topic: `verdict` is "accepted", "rejected" or "added", and `time` is in UTC.
-- It is `idle` while the vocabulary lacks the concept.
CREATE TABLE correction (paper INTEGER NOT NULL REFERENCES paper ON DELETE CASCADE,
                         scheme TEXT NOT NULL REFERENCES vocabulary ON DELETE CASCADE ON UPDATE CASCADE,
                         concept TEXT NOT NULL, verdict TEXT NOT NULL, corrector TEXT NOT NULL, time TEXT NOT NULL,
                         idle INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (paper, scheme, concept)) WITHOUT ROWID;

-- The tables `search` and `block` are no part of the format. They are made from the rest whenever the graph is.
-- Nor is the index `record_latest`, which is made once many records have one id.
