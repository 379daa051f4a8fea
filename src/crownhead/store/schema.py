"""The schema, as the steps that lead to it. `user_version` counts the steps taken.

A released step is never edited: a change is a new step at the end.
"""

APPLICATION_ID = 0x43524F57

MIGRATIONS = (
    """
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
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
    CREATE INDEX matches_by_owner ON matches (owner, closed);
    CREATE TABLE seats (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        owner TEXT,
        bot INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_owner ON seats (owner);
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
    """,
    """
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
    CREATE INDEX library_by_owner ON library (owner);
    CREATE INDEX library_by_origin ON library (origin) WHERE origin IS NOT NULL;
    CREATE TABLE library_texts (id INTEGER PRIMARY KEY REFERENCES library ON DELETE CASCADE, pdn TEXT NOT NULL);
    CREATE TABLE positions (
        key INTEGER NOT NULL,
        game INTEGER NOT NULL,
        move TEXT,
        result TEXT NOT NULL,
        PRIMARY KEY (key, game)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE learners (owner TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, name)) WITHOUT ROWID;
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
    """,
)
