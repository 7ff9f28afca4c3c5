PRAGMA journal_mode = WAL;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE annotation (paper INTEGER NOT NULL REFERENCES paper ON DELETE CASCADE,
                         scheme TEXT NOT NULL REFERENCES vocabulary, run TEXT NOT NULL REFERENCES run,
                         topics TEXT NOT NULL, PRIMARY KEY (paper, scheme));
INSERT INTO "annotation" VALUES(1,'https://example.org/fields/','c8ef6107d3069ba2','[{"iri":"https://example.org/fields/queries","label":"query optimization","score":0.91,"named":true,"evidence":[{"field":"title","start":0,"end":18,"text":"Query optimization"}]},{"iri":"https://example.org/fields/linked","label":"linked data","score":0.873,"named":true,"evidence":[{"field":"title","start":24,"end":35,"text":"linked data"}]}]');
INSERT INTO "annotation" VALUES(2,'https://example.org/fields/','c8ef6107d3069ba2','[{"iri":"https://example.org/fields/linked","label":"linked data","score":0.958,"named":true,"evidence":[{"field":"title","start":11,"end":22,"text":"linked data"},{"field":"abstract","start":11,"end":22,"text":"linked data"},{"field":"keywords","start":0,"end":11,"text":"linked data","index":0}]},{"iri":"https://example.org/fields/web","label":"semantic web","score":0.848,"named":true,"evidence":[{"field":"keywords","start":0,"end":12,"text":"semantic web","index":1}]}]');
INSERT INTO "annotation" VALUES(3,'https://example.org/fields/','c8ef6107d3069ba2','[{"iri":"https://example.org/fields/neural","label":"neural networks","score":0.913,"named":true,"evidence":[{"field":"title","start":0,"end":15,"text":"Neural networks"},{"field":"abstract","start":0,"end":15,"text":"Neural networks"}]},{"iri":"https://example.org/fields/learning","label":"machine learning","score":0.559,"named":true,"evidence":[{"field":"abstract","start":24,"end":40,"text":"machine learning"}]}]');
INSERT INTO "annotation" VALUES(3,'https://example.org/crops/','d4cca90c0fa14daf','[{"iri":"https://example.org/crops/rice","label":"paddy rice","score":0.929,"named":true,"evidence":[{"field":"title","start":27,"end":37,"text":"paddy rice"}]},{"iri":"https://example.org/crops/cereals","label":"cereals","score":0.071,"named":false,"evidence":[{"field":"title","start":27,"end":37,"text":"paddy rice"}]}]');
CREATE TABLE authorship (paper INTEGER REFERENCES paper ON DELETE CASCADE, position INTEGER,
                         person TEXT NOT NULL, name TEXT NOT NULL,
                         orcid TEXT, dblp_pid TEXT, dblp_name TEXT, scopus_id TEXT,
                         PRIMARY KEY (paper, position)) WITHOUT ROWID;
INSERT INTO "authorship" VALUES(1,1,'d965ff1017370adc','Ada Quill','0000-0002-1825-0097',NULL,NULL,NULL);
INSERT INTO "authorship" VALUES(2,1,'d965ff1017370adc','Ada Quill','0000-0002-1825-0097',NULL,NULL,NULL);
INSERT INTO "authorship" VALUES(2,2,'30886d179840ebb1','Bo Linden',NULL,'99/1234',NULL,NULL);
INSERT INTO "authorship" VALUES(3,1,'30886d179840ebb1','Bo Linden',NULL,'99/1234',NULL,NULL);
INSERT INTO "authorship" VALUES(3,2,'1f0b5bc5c9ffe680','Cy Marsh',NULL,NULL,NULL,NULL);
CREATE TABLE paper (number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
                    venue TEXT, venue_title TEXT, in_dblp INTEGER, content TEXT);
INSERT INTO "paper" VALUES(1,'4194ac131792749a',NULL,NULL,0,'{"id":"queries","title":"Query optimization over linked data","abstract":null,"keywords":[],"authors":[{"name":"Ada Quill","given":null,"family":null,"orcid":"0000-0002-1825-0097","scopus_id":null,"dblp_pid":null,"dblp_name":null}],"year":2022,"venue":null,"doi":null,"index_keywords":[],"general_terms":[],"kind":null,"identifiers":{},"source":"json","topics":[],"categories":[],"details":{}}');
INSERT INTO "paper" VALUES(2,'ed152136bf99c18c','879c605bfb1683f3','Journal of Invented Results',0,'{"id":"quill21","title":"Publishing linked data about winter wheat","abstract":"We publish linked data, and ontology matching joins it to the zeppelin archives.","keywords":["linked data","semantic web"],"authors":[{"name":"Ada Quill","given":null,"family":null,"orcid":"0000-0002-1825-0097","scopus_id":null,"dblp_pid":null,"dblp_name":null},{"name":"Bo Linden","given":null,"family":null,"orcid":null,"scopus_id":null,"dblp_pid":"99/1234","dblp_name":null}],"year":2021,"venue":"Journal of Invented Results","doi":"10.5555/<linked>[1]","index_keywords":[],"general_terms":[],"kind":"article","identifiers":{},"source":"bibtex","topics":[],"categories":[],"details":{}}');
INSERT INTO "paper" VALUES(3,'966ddb42d3ff927a','f6bdf68d77a7cf2e','Invented Workshop',1,'{"id":"neural","title":"Neural networks that watch paddy rice","abstract":"Neural networks are the machine learning method that we train.","keywords":[],"authors":[{"name":"Bo Linden","given":null,"family":null,"orcid":null,"scopus_id":null,"dblp_pid":"99/1234","dblp_name":null},{"name":"Cy Marsh","given":null,"family":null,"orcid":null,"scopus_id":null,"dblp_pid":null,"dblp_name":null}],"year":2022,"venue":"Invented Workshop","doi":null,"index_keywords":[],"general_terms":[],"kind":null,"identifiers":{"dblp":"conf/iw/LindenM22"},"source":"json","topics":[],"categories":[],"details":{}}');
CREATE TABLE record (number INTEGER PRIMARY KEY, paper INTEGER NOT NULL REFERENCES paper ON DELETE CASCADE,
                     source TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, content TEXT NOT NULL);
INSERT INTO "record" VALUES(2,2,'json','linked','38d1cf7101434fa5','{"id":"linked","title":"Publishing linked data about winter wheat","abstract":"We publish linked data, and ontology matching joins it to the zeppelin archives.","keywords":["linked data","semantic web"],"authors":[{"name":"Ada Quill","given":null,"family":null,"orcid":"0000-0002-1825-0097","scopus_id":null,"dblp_pid":null,"dblp_name":null},{"name":"Bo Linden","given":null,"family":null,"orcid":null,"scopus_id":null,"dblp_pid":"99/1234","dblp_name":null}],"year":2021,"venue":"Journal of Invented Results","doi":"10.5555/<linked>[1]","index_keywords":[],"general_terms":[],"kind":"article","identifiers":{},"source":"json","topics":[],"categories":[],"details":{}}');
INSERT INTO "record" VALUES(3,3,'json','neural','9c28f020a3b27cbf','{"id":"neural","title":"Neural networks that watch paddy rice","abstract":"Neural networks are the machine learning method that we train.","keywords":[],"authors":[{"name":"Bo Linden","given":null,"family":null,"orcid":null,"scopus_id":null,"dblp_pid":"99/1234","dblp_name":null},{"name":"Cy Marsh","given":null,"family":null,"orcid":null,"scopus_id":null,"dblp_pid":null,"dblp_name":null}],"year":2022,"venue":"Invented Workshop","doi":null,"index_keywords":[],"general_terms":[],"kind":null,"identifiers":{"dblp":"conf/iw/LindenM22"},"source":"json","topics":[],"categories":[],"details":{}}');
INSERT INTO "record" VALUES(4,1,'json','queries','2eeab9fee859c77d','{"id":"queries","title":"Query optimization over linked data","abstract":null,"keywords":[],"authors":[{"name":"Ada Quill","given":null,"family":null,"orcid":"0000-0002-1825-0097","scopus_id":null,"dblp_pid":null,"dblp_name":null}],"year":2022,"venue":null,"doi":null,"index_keywords":[],"general_terms":[],"kind":null,"identifiers":{},"source":"json","topics":[],"categories":[],"details":{}}');
INSERT INTO "record" VALUES(5,2,'bibtex','quill21','f66b5929ec8583d3','{"id":"quill21","title":"Publishing linked data about winter wheat","abstract":null,"keywords":["linked data","semantic web"],"authors":[{"name":"Ada Quill","given":null,"family":null,"orcid":"0000-0002-1825-0097","scopus_id":null,"dblp_pid":null,"dblp_name":null},{"name":"Bo Linden","given":null,"family":null,"orcid":null,"scopus_id":null,"dblp_pid":"99/1234","dblp_name":null}],"year":2021,"venue":"Journal of Invented Results","doi":"10.5555/<linked>[1]","index_keywords":[],"general_terms":[],"kind":"article","identifiers":{},"source":"bibtex","topics":[],"categories":[],"details":{}}');
CREATE TABLE record_key (record INTEGER REFERENCES record ON DELETE CASCADE ON UPDATE CASCADE, key TEXT,
                         PRIMARY KEY (record, key)) WITHOUT ROWID;
INSERT INTO "record_key" VALUES(3,'dblp:conf/iw/LindenM22');
INSERT INTO "record_key" VALUES(2,'doi:10.5555/<linked>[1]');
INSERT INTO "record_key" VALUES(5,'doi:10.5555/<linked>[1]');
INSERT INTO "record_key" VALUES(4,'title:1323cecb1bde30f2');
INSERT INTO "record_key" VALUES(2,'title:58308f1d17fb768c');
INSERT INTO "record_key" VALUES(5,'title:58308f1d17fb768c');
INSERT INTO "record_key" VALUES(3,'title:afa76bb30acc28ee');
CREATE TABLE redirect (old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "redirect" VALUES('person/e050ae06701cdf06','person/d965ff1017370adc');
CREATE TABLE run (id TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "run" VALUES('c8ef6107d3069ba2','{"vocabulary":"fields","scheme":{"iri":"https://example.org/fields/","title":"Fields","version":"","credit":"Invented for semanno''s tests","licence":"https://creativecommons.org/publicdomain/zero/1.0/"},"vocabulary_digest":"5d5769f78026f60154ef1b39","method":"ranked","model":"all-MiniLM-L6-v2@751bff37182d, ranker 4.3db9aa1a3d00","settings":{"top":"2","broader":"direct"}}');
INSERT INTO "run" VALUES('d4cca90c0fa14daf','{"vocabulary":"crops","scheme":{"iri":"https://example.org/crops/","title":"Crops","version":"","credit":"","licence":""},"vocabulary_digest":"d9fcadd7c22204e0e5444025","method":"ranked","model":"all-MiniLM-L6-v2@751bff37182d, ranker 4.3db9aa1a3d00","settings":{"top":"2","broader":"direct"}}');
CREATE TABLE setting (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO "setting" VALUES('abstracts',1);
INSERT INTO "setting" VALUES('base','http://localhost:8000/');
INSERT INTO "setting" VALUES('generation','f705eb6547ae4d92ace555b9a66f08c9');
CREATE TABLE vocabulary (scheme TEXT PRIMARY KEY, name TEXT NOT NULL, digest TEXT NOT NULL,
                         about TEXT NOT NULL, concepts TEXT NOT NULL, deprecated TEXT NOT NULL);
INSERT INTO "vocabulary" VALUES('https://example.org/fields/','fields','5d5769f78026f60154ef1b39','{"iri":"https://example.org/fields/","title":"Fields","version":"","credit":"Invented for semanno''s tests","licence":"https://creativecommons.org/publicdomain/zero/1.0/"}','[["https://example.org/fields/computing",[["computer science","en"]],[],[],[],[],"",[],[],[]],["https://example.org/fields/databases",[["database systems","en"]],[],["https://example.org/fields/computing"],["https://example.org/fields/linked"],[],"",[],[],[]],["https://example.org/fields/learning",[["machine learning","en"]],[],["https://example.org/fields/computing"],[],[],"",[],[],[]],["https://example.org/fields/linked",[["linked data","en"]],[],["https://example.org/fields/web"],["https://example.org/fields/databases"],[],"",[],[],[]],["https://example.org/fields/matching",[["ontology matching","en"]],[],["https://example.org/fields/web"],[],[],"",[],[],[]],["https://example.org/fields/neural",[["neural networks","en"]],[],["https://example.org/fields/learning"],[],[],"",[],[],[]],["https://example.org/fields/queries",[["query optimization","en"]],[],["https://example.org/fields/databases"],[],[],"",[],[],[]],["https://example.org/fields/web",[["semantic web","en"],["semanttinen web","fi"]],[],["https://example.org/fields/computing"],[],[],"",[],[],[]]]','[]');
INSERT INTO "vocabulary" VALUES('https://example.org/crops/','crops','d9fcadd7c22204e0e5444025','{"iri":"https://example.org/crops/","title":"Crops","version":"","credit":"","licence":""}','[["https://example.org/crops/cereals",[["cereals","en"]],[],[],[],[],"",[],[],[]],["https://example.org/crops/rice",[["paddy rice","en"]],[],["https://example.org/crops/cereals"],[],[],"",[],[],[]],["https://example.org/crops/wheat",[["winter wheat","en"]],[],["https://example.org/crops/cereals"],[],[],"",[],[],[]]]','[["https://example.org/crops/corn",["corn","en"],["https://example.org/crops/cereals"],[]]]');
CREATE INDEX paper_venue ON paper (venue, venue_title) WHERE venue IS NOT NULL;
CREATE INDEX record_paper ON record (paper);
CREATE INDEX record_id ON record (id, source, digest);
CREATE INDEX record_key_key ON record_key (key);
CREATE INDEX authorship_person ON authorship (person);
CREATE INDEX authorship_orcid ON authorship (orcid) WHERE orcid IS NOT NULL;
CREATE INDEX authorship_dblp_pid ON authorship (dblp_pid) WHERE dblp_pid IS NOT NULL;
CREATE INDEX authorship_dblp_name ON authorship (dblp_name) WHERE dblp_name IS NOT NULL;
CREATE INDEX authorship_scopus_id ON authorship (scopus_id) WHERE scopus_id IS NOT NULL;
CREATE INDEX annotation_run ON annotation (run);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('paper',3);
COMMIT;
