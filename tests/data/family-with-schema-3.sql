PRAGMA application_id = 1129467735;
PRAGMA user_version = 3;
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
INSERT INTO "attempts" VALUES(1,'3ba3f5f43b92602683c19aee62a20342','Mia','lesson','step',0,0);
INSERT INTO "attempts" VALUES(2,'3ba3f5f43b92602683c19aee62a20342','mia','lesson','step',0,1);
INSERT INTO "attempts" VALUES(3,'3ba3f5f43b92602683c19aee62a20342','mia','lesson','jump',0,1);
INSERT INTO "attempts" VALUES(4,'3ba3f5f43b92602683c19aee62a20342','Mia','puzzle','29f5a2343e',1,0);
INSERT INTO "attempts" VALUES(5,'3ba3f5f43b92602683c19aee62a20342','mia','puzzle','29f5a2343e',1,1);
INSERT INTO "attempts" VALUES(6,'3ba3f5f43b92602683c19aee62a20342','Zoë','lesson','crown',0,1);
INSERT INTO "attempts" VALUES(7,'3ba3f5f43b92602683c19aee62a20342','','lesson','king',0,1);
INSERT INTO "attempts" VALUES(8,'3ba3f5f43b92602683c19aee62a20342','Tom','problem','2',0,1);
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
INSERT INTO "games" VALUES('0KQAgbEVvfCQsjbCUthHBg',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','','white','resigned',NULL,NULL);
INSERT INTO "games" VALUES('4l2-h9gtOBuMpA6NemZQ1A',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES('MmrxwzmHtF52gzAHjzDY5g',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','','white','resigned',NULL,NULL);
INSERT INTO "games" VALUES('Sd95TM-c_zVxTz3h-6fTaA',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','9-13',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES('TfTgDjWzaj_kCA5PVRvdSw',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','11-15',NULL,NULL,303.0,299.995210521);
INSERT INTO "games" VALUES('UtbV9FlkSWTFaH2q_jsMNQ',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','10-14',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES('atYx02JywsP7HMenDMoltg',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','','white','resigned',NULL,NULL);
INSERT INTO "games" VALUES('uUM05j8XbJ7HMbhJElr7Cg',1,'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','','white','resigned',NULL,NULL);
CREATE TABLE learners (owner TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, name)) WITHOUT ROWID;
INSERT INTO "learners" VALUES('3ba3f5f43b92602683c19aee62a20342','Mia');
INSERT INTO "learners" VALUES('3ba3f5f43b92602683c19aee62a20342','Tom');
INSERT INTO "learners" VALUES('3ba3f5f43b92602683c19aee62a20342','ZOË');
INSERT INTO "learners" VALUES('3ba3f5f43b92602683c19aee62a20342','Zoë');
INSERT INTO "learners" VALUES('3ba3f5f43b92602683c19aee62a20342','mia');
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
INSERT INTO "library" VALUES(1,'3ba3f5f43b92602683c19aee62a20342',X'A1DE57BB78296B07F002179509655C3B','','UtbV9FlkSWTFaH2q_jsMNQ/1','Player 1','Player 2','Crownhead game','2026.12.25','*',1,0,0,'player 1
player 2','crownhead game');
INSERT INTO "library" VALUES(2,'3ba3f5f43b92602683c19aee62a20342',X'29D0CB341F14F0EEABAF50C90B2221BB','book.pdn',NULL,'','','Corner','','1-0',1,1,0,'
','corner');
CREATE TABLE library_texts (id INTEGER PRIMARY KEY REFERENCES library ON DELETE CASCADE, pdn TEXT NOT NULL);
INSERT INTO "library_texts" VALUES(1,'[Event "Crownhead game"]
[Round "1"]
[Black "Player 1"]
[White "Player 2"]
[Result "*"]
[Date "2026.12.25"]
[Time "19:17:33"]
[GameType "21"]
1. 10-14 *
');
INSERT INTO "library_texts" VALUES(2,'[Event "Corner"]
[Result "1-0"]
[FEN "B:WK29:BK1,K18"]
[GameType "21"]
1. 18-22 *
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
INSERT INTO "matches" VALUES('0KQAgbEVvfCQsjbCUthHBg','3ba3f5f43b92602683c19aee62a20342','{"mode":"play","color":"red","level":"easy","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":1,"ballot":null,"minutes":null,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',1426081188,3,0.0,0.0,'{"offer":null,"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',1,1.79822625321971964838e+09);
INSERT INTO "matches" VALUES('uUM05j8XbJ7HMbhJElr7Cg','3ba3f5f43b92602683c19aee62a20342','{"mode":"play","color":"red","level":"easy","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":1,"ballot":null,"minutes":null,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',1656051186,3,0.0,0.0,'{"offer":null,"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',1,1.79822625326606106753e+09);
INSERT INTO "matches" VALUES('MmrxwzmHtF52gzAHjzDY5g','3ba3f5f43b92602683c19aee62a20342','{"mode":"play","color":"red","level":"easy","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":1,"ballot":null,"minutes":null,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',1736586406,3,0.0,0.0,'{"offer":null,"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',1,1.79822625329955077173e+09);
INSERT INTO "matches" VALUES('atYx02JywsP7HMenDMoltg','3ba3f5f43b92602683c19aee62a20342','{"mode":"play","color":"red","level":"easy","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":1,"ballot":null,"minutes":null,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',1350365824,3,0.0,0.0,'{"offer":null,"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',1,1.79822625331603908535e+09);
INSERT INTO "matches" VALUES('TfTgDjWzaj_kCA5PVRvdSw','3ba3f5f43b92602683c19aee62a20342','{"mode":"invite","color":"red","level":"medium","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":3,"ballot":null,"minutes":5,"increment":3,"men_fewer":[0,0],"coach":false,"fen":null}',777312338,4,0.0,0.0,'{"offer":{"request":"draw","seat":0},"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',0,1.79822625333463311197e+09);
INSERT INTO "matches" VALUES('Sd95TM-c_zVxTz3h-6fTaA','3ba3f5f43b92602683c19aee62a20342','{"mode":"invite","color":"red","level":"medium","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":3,"ballot":null,"minutes":null,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',566193754,5,0.0,0.0,'{"offer":null,"declined":"take-back","draw_offered_at":null,"help_allowed":[false,false]}',0,1.79822625337211751935e+09);
INSERT INTO "matches" VALUES('UtbV9FlkSWTFaH2q_jsMNQ','3ba3f5f43b92602683c19aee62a20342','{"mode":"two-players","color":"red","level":"medium","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":3,"ballot":null,"minutes":null,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',2110893518,3,0.0,0.0,'{"offer":null,"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',1,1.79822625341439485549e+09);
INSERT INTO "matches" VALUES('4l2-h9gtOBuMpA6NemZQ1A','3ba3f5f43b92602683c19aee62a20342','{"mode":"watch","color":"red","level":"medium","rules":{"forced_take":true,"long_kings":false,"men_jump_back":false},"best_of":3,"ballot":null,"minutes":null,"increment":0,"men_fewer":[0,0],"coach":false,"fen":null}',32622665,1,0.0,0.0,'{"offer":null,"declined":null,"draw_offered_at":null,"help_allowed":[false,false]}',0,1.79822625344090127942e+09);
CREATE TABLE positions (
        key INTEGER NOT NULL,
        game INTEGER NOT NULL,
        move TEXT,
        result TEXT NOT NULL,
        PRIMARY KEY (key, game)
    ) WITHOUT ROWID;
INSERT INTO "positions" VALUES(96541994933386830,1,NULL,'*');
INSERT INTO "positions" VALUES(5338805716108201797,1,'10-14','*');
INSERT INTO "positions" VALUES(5579765837635796726,2,NULL,'1-0');
INSERT INTO "positions" VALUES(6472363528856528593,2,'18-22','1-0');
CREATE TABLE seats (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        owner TEXT,
        bot INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES('0KQAgbEVvfCQsjbCUthHBg',0,'Mia','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('0KQAgbEVvfCQsjbCUthHBg',1,'',NULL,1);
INSERT INTO "seats" VALUES('4l2-h9gtOBuMpA6NemZQ1A',0,'',NULL,1);
INSERT INTO "seats" VALUES('4l2-h9gtOBuMpA6NemZQ1A',1,'',NULL,1);
INSERT INTO "seats" VALUES('MmrxwzmHtF52gzAHjzDY5g',0,'Grandad','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('MmrxwzmHtF52gzAHjzDY5g',1,'',NULL,1);
INSERT INTO "seats" VALUES('Sd95TM-c_zVxTz3h-6fTaA',0,'Tom','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('Sd95TM-c_zVxTz3h-6fTaA',1,'Bob','bdb339768bc5e4fecbe55a442056919b',0);
INSERT INTO "seats" VALUES('TfTgDjWzaj_kCA5PVRvdSw',0,'Tom','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('TfTgDjWzaj_kCA5PVRvdSw',1,'Bob','bdb339768bc5e4fecbe55a442056919b',0);
INSERT INTO "seats" VALUES('UtbV9FlkSWTFaH2q_jsMNQ',0,'Player 1','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('UtbV9FlkSWTFaH2q_jsMNQ',1,'Player 2','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('atYx02JywsP7HMenDMoltg',0,'','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('atYx02JywsP7HMenDMoltg',1,'',NULL,1);
INSERT INTO "seats" VALUES('uUM05j8XbJ7HMbhJElr7Cg',0,'mia','3ba3f5f43b92602683c19aee62a20342',0);
INSERT INTO "seats" VALUES('uUM05j8XbJ7HMbhJElr7Cg',1,'',NULL,1);
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "secrets" VALUES('host key','a-key-for-tests-and-nothing-else');
CREATE INDEX matches_by_owner ON matches (owner, closed);
CREATE INDEX seats_by_owner ON seats (owner);
CREATE INDEX library_by_owner ON library (owner);
CREATE INDEX library_by_origin ON library (origin) WHERE origin IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('library',2);
COMMIT;
