PRAGMA application_id = 1129467735;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        item TEXT NOT NULL,
        difficulty INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        UNIQUE (owner, name, kind, item)
    );
CREATE TABLE games (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        start TEXT NOT NULL,
        moves TEXT NOT NULL,
        winner TEXT,
        reason TEXT,
        first_clock REAL,
        second_clock REAL,
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID;
CREATE TABLE learners (owner TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, name)) WITHOUT ROWID;
CREATE TABLE library (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        fingerprint BLOB NOT NULL,
        source TEXT NOT NULL,         -- the imported file's name, if any
        origin TEXT,                  -- the match and game, if played here
        red TEXT NOT NULL,
        white TEXT NOT NULL,
        event TEXT NOT NULL,
        date TEXT NOT NULL,
        result TEXT NOT NULL,
        plies INTEGER NOT NULL,
        set_up INTEGER NOT NULL,
        faulty INTEGER NOT NULL,
        players_folded TEXT NOT NULL,
        event_folded TEXT NOT NULL,
        UNIQUE (owner, fingerprint)
    );
INSERT INTO "library" VALUES(1,'3ba3f5f43b92602683c19aee62a20342',X'16B464079BB13067590283D86A3FF45F','club.pdn',NULL,'Zoë','Renée "Ren"','Club night','','0-1',9,0,0,'zoe
renee "ren"','club night');
INSERT INTO "library" VALUES(2,'3ba3f5f43b92602683c19aee62a20342',X'316DF95739BAB89AFDCDCA8B3A8FE8AB','club.pdn',NULL,'','','A shot','','1-0',3,1,0,'
','a shot');
INSERT INTO "library" VALUES(3,'3ba3f5f43b92602683c19aee62a20342',X'245764AAB9716A5716A591481F60A2D0','club.pdn',NULL,'Wałęsa','Ann','','1980.08.14','*',2,0,0,'wałesa
ann','');
INSERT INTO "library" VALUES(4,'3ba3f5f43b92602683c19aee62a20342',X'7395BE8223622A7461D8094A5701AE07','club.pdn',NULL,'Wałęsa','Ann','','1980.08.14','*',2,0,0,'wałesa
ann','');
CREATE TABLE library_texts (id INTEGER PRIMARY KEY REFERENCES library ON DELETE CASCADE, pdn TEXT NOT NULL);
INSERT INTO "library_texts" VALUES(1,'[Event "Club night"]
[Black "Zoë"]
[White "Renée \"Ren\""]
[Result "0-1"]
[GameType "21"]
{A quiet start.} 1. 11-15 23-19 2. 8-11! {Old Fourteenth} (2. 9-14 22-17 ({or}
2... 27-23 $2) 3. 5-9) 2... 22-17 3. 15-18 19-15 4. 10x19 24x15x8 5. 4x11 *
');
INSERT INTO "library_texts" VALUES(2,'[Event "A shot"]
[Result "1-0"]
[FEN "B:W22,23,28,29:B6,10,14,15"]
[GameType "21"]
1. 15-18 22x15 2. 10x19x26 *
');
INSERT INTO "library_texts" VALUES(3,'[Black "Wałęsa"]
[White "Ann"]
[Date "1980.08.14"]
[GameType "21"]
1. 9-14 {First thoughts.} 1... 22-18 *
');
INSERT INTO "library_texts" VALUES(4,'[Black "Wałęsa"]
[White "Ann"]
[Date "1980.08.14"]
[GameType "21"]
1. 9-14 {Second thoughts.} 1... 22-18 *
');
CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        settings TEXT NOT NULL,
        seed INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        first_points REAL NOT NULL,   -- before the latest game; Watch keeps no earlier games to count
        second_points REAL NOT NULL,
        talk TEXT NOT NULL,
        closed INTEGER NOT NULL,
        touched REAL NOT NULL
    );
CREATE TABLE positions (
        key INTEGER NOT NULL,
        game INTEGER NOT NULL,
        move TEXT,
        result TEXT NOT NULL,
        PRIMARY KEY (key, game)
    ) WITHOUT ROWID;
INSERT INTO "positions" VALUES(-6613580672961937643,1,'10x19','0-1');
INSERT INTO "positions" VALUES(-6302644065243600368,1,'4x11','0-1');
INSERT INTO "positions" VALUES(-5798257332862557743,1,'23-19','0-1');
INSERT INTO "positions" VALUES(-5465806430615473929,3,NULL,'*');
INSERT INTO "positions" VALUES(-5465806430615473929,4,NULL,'*');
INSERT INTO "positions" VALUES(-5333835693245805262,2,'10x19x26','1-0');
INSERT INTO "positions" VALUES(-2855682078649473802,1,'24x15x8','0-1');
INSERT INTO "positions" VALUES(-2079075523346870555,1,'8-11','0-1');
INSERT INTO "positions" VALUES(871627582905713959,3,'22-18','*');
INSERT INTO "positions" VALUES(871627582905713959,4,'22-18','*');
INSERT INTO "positions" VALUES(1660492851022388314,1,'22-17','0-1');
INSERT INTO "positions" VALUES(3168911244476994281,2,'15-18','1-0');
INSERT INTO "positions" VALUES(3631201204121171971,1,'19-15','0-1');
INSERT INTO "positions" VALUES(5036996598481805000,2,NULL,'1-0');
INSERT INTO "positions" VALUES(5338805716108201797,1,'11-15','0-1');
INSERT INTO "positions" VALUES(5338805716108201797,3,'9-14','*');
INSERT INTO "positions" VALUES(5338805716108201797,4,'9-14','*');
INSERT INTO "positions" VALUES(5620141823293186896,2,'22x15','1-0');
INSERT INTO "positions" VALUES(5997554394796278245,1,NULL,'0-1');
INSERT INTO "positions" VALUES(7910253271176114466,1,'15-18','0-1');
CREATE TABLE seats (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        owner TEXT,
        bot INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "secrets" VALUES('host key','SDTLGT_awgmz73-ckTvscsnu');
CREATE INDEX matches_by_owner ON matches (owner, closed);
CREATE INDEX seats_by_owner ON seats (owner);
CREATE INDEX library_by_owner ON library (owner);
CREATE INDEX library_by_origin ON library (origin) WHERE origin IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('library',4);
COMMIT;
PRAGMA user_version = 3;
