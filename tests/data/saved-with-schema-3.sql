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
INSERT INTO "attempts" VALUES(1,'host','Zoë','lesson','step',0,1);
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
INSERT INTO "games" VALUES('kept',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','11-15 24-19','white','resigned',2.99981798049000417446e+02,295.928136538);
INSERT INTO "games" VALUES('kept',2,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','9-13',NULL,NULL,300.0,300.0);
CREATE TABLE learners (owner TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, name)) WITHOUT ROWID;
INSERT INTO "learners" VALUES('host','Zoë');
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
INSERT INTO "library" VALUES(1,'host',X'4E0C382687CB3D8F3A45FEBDAA743169','Imported',NULL,'','','Kept','','0-1',2,0,0,'
','kept');
INSERT INTO "library" VALUES(2,'host',X'5FE363BA0BD1F03CC762DDC3491AED70','','kept/1','Zoë','Medium bot','Crownhead game','2026.12.25','0-1',2,0,0,'zoe
medium bot','crownhead game');
CREATE TABLE library_texts (id INTEGER PRIMARY KEY REFERENCES library ON DELETE CASCADE, pdn TEXT NOT NULL);
INSERT INTO "library_texts" VALUES(1,'[Event "Kept"]
[Result "0-1"]
[GameType "21"]
1. 11-15 23-19 *
');
INSERT INTO "library_texts" VALUES(2,'[Event "Crownhead game"]
[Round "1"]
[Black "Zoë"]
[White "Medium bot"]
[Result "0-1"]
[Termination "resigned"]
[Date "2026.12.25"]
[Time "07:42:35"]
[GameType "21"]
[HouseRules "long-kings"]
1. 11-15 24-19 *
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
INSERT INTO "matches" VALUES('kept','host','{"mode":"play","color":"red","level":"medium","rules":{"forced_take":true,"long_kings":true,"men_jump_back":false},"best_of":3,"ballot":null,"minutes":5,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',478110821,6,0.0,1.0,'{"offer":null,"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',0,1.79818455566504478452e+09);
CREATE TABLE positions (
        key INTEGER NOT NULL,
        game INTEGER NOT NULL,
        move TEXT,
        result TEXT NOT NULL,
        PRIMARY KEY (key, game)
    ) WITHOUT ROWID;
INSERT INTO "positions" VALUES(-9087370406033833179,1,NULL,'0-1');
INSERT INTO "positions" VALUES(-7284543643029254520,2,'11-15','0-1');
INSERT INTO "positions" VALUES(-5647410952268409629,1,'11-15','0-1');
INSERT INTO "positions" VALUES(-4026589907631857158,2,NULL,'0-1');
INSERT INTO "positions" VALUES(-3365449860359843481,2,'24-19','0-1');
INSERT INTO "positions" VALUES(5194804411771235219,1,'23-19','0-1');
CREATE TABLE seats (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        owner TEXT,
        bot INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES('kept',0,'Zoë','host',0);
INSERT INTO "seats" VALUES('kept',1,'',NULL,1);
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "secrets" VALUES('host key','a-key-for-tests-and-nothing-else');
CREATE INDEX matches_by_owner ON matches (owner, closed);
CREATE INDEX seats_by_owner ON seats (owner);
CREATE INDEX library_by_owner ON library (owner);
CREATE INDEX library_by_origin ON library (origin) WHERE origin IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('library',2);
COMMIT;
PRAGMA application_id = 1129467735;
PRAGMA user_version = 3;
