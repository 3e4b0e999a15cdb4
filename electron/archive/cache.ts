import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../shared/problem.ts';
import { Database } from './database.ts';

/** Raise this with any change below or in what is indexed: the cache is then built again from the plain files. */
const SCHEMA_VERSION = 3;

const SCHEMA = `
  CREATE TABLE warcs (name TEXT PRIMARY KEY, crawl TEXT, indexedBytes INTEGER NOT NULL);

  CREATE TABLE captures (
    id INTEGER PRIMARY KEY, url TEXT NOT NULL, nearKey TEXT, requestKey TEXT NOT NULL, variant TEXT NOT NULL,
    type TEXT NOT NULL, time INTEGER NOT NULL, status INTEGER, mime TEXT, size INTEGER NOT NULL, digest TEXT,
    truncated TEXT, ip TEXT, crawl TEXT, warc TEXT NOT NULL, offset INTEGER NOT NULL, recordId TEXT NOT NULL,
    restricted INTEGER NOT NULL, referrer TEXT, requestOffset INTEGER, stated TEXT, original INTEGER
  );
  CREATE INDEX capturesByUrl ON captures (url, crawl);
  CREATE INDEX capturesByNearKey ON captures (nearKey);

  CREATE TABLE metadata (
    url TEXT NOT NULL, recordId TEXT NOT NULL, about TEXT, crawl TEXT, warc TEXT NOT NULL, offset INTEGER NOT NULL, hints TEXT
  );
  CREATE INDEX metadataByUrl ON metadata (url);
  CREATE INDEX importedMetadata ON metadata (warc) WHERE hints NOT NULL;

  CREATE TABLE payloadNames (name TEXT, capture INTEGER, PRIMARY KEY (name, capture)) WITHOUT ROWID;
  CREATE TABLE revisits (
    capture INTEGER PRIMARY KEY, digest TEXT, refersTo TEXT, url TEXT NOT NULL, time INTEGER, isUnchanged INTEGER NOT NULL
  );
  CREATE INDEX revisitsByDigest ON revisits (digest);
  CREATE INDEX revisitsByRecord ON revisits (refersTo);
  CREATE INDEX revisitsByUrl ON revisits (url);

  CREATE TABLE pages (
    id INTEGER PRIMARY KEY, url TEXT NOT NULL, crawl TEXT, capture INTEGER NOT NULL, time INTEGER NOT NULL,
    title TEXT NOT NULL, mime TEXT NOT NULL, size INTEGER NOT NULL, seed TEXT NOT NULL, depth INTEGER NOT NULL,
    via TEXT, UNIQUE (url, crawl)
  );
  CREATE TABLE thumbnails (capture INTEGER PRIMARY KEY, jpeg BLOB NOT NULL);

  CREATE TABLE frontier (
    id INTEGER PRIMARY KEY, crawl TEXT NOT NULL, seed INTEGER NOT NULL, role TEXT NOT NULL, key TEXT NOT NULL,
    url TEXT NOT NULL, host TEXT NOT NULL, depth INTEGER NOT NULL, hops TEXT NOT NULL, via TEXT,
    priority INTEGER NOT NULL, state TEXT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0,
    fresh INTEGER NOT NULL DEFAULT 0, reason TEXT,
    UNIQUE (crawl, seed, role, key)
  );
  CREATE INDEX frontierQueue ON frontier (crawl, host, priority, id) WHERE state = 'queued';
  CREATE TABLE crawlSeeds (crawl TEXT, seed INTEGER, learned TEXT NOT NULL, PRIMARY KEY (crawl, seed));

  -- Progress is shown several times a second, however large the frontier.
  CREATE TABLE tallies (
    crawl TEXT, seed INTEGER, role TEXT, state TEXT, count INTEGER NOT NULL, PRIMARY KEY (crawl, seed, role, state)
  ) WITHOUT ROWID;
  CREATE TRIGGER tallyNew AFTER INSERT ON frontier BEGIN
    INSERT INTO tallies VALUES (new.crawl, new.seed, new.role, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1;
  END;
  CREATE TRIGGER tallyChanged AFTER UPDATE OF state ON frontier BEGIN
    UPDATE tallies SET count = count - 1 WHERE (crawl, seed, role, state) = (old.crawl, old.seed, old.role, old.state);
    INSERT INTO tallies VALUES (new.crawl, new.seed, new.role, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1;
  END;
`;

/** Indexing rewrites the same pages many times, so they stay in memory and in the log for 32 MB. */
const TUNING = 'PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000';

function connect(folder: string): Database {
  return new Database(join(folder, 'index.sqlite'), 10_000);
}

/** Nothing if the cache is missing, unreadable, or from another version. */
export function openCache(folder: string): Database | undefined {
  let cache: Database | undefined;
  try {
    cache = connect(folder);
    cache.exec(TUNING);
    if (cache.get<{ user_version: number }>('PRAGMA user_version')?.user_version === SCHEMA_VERSION) return cache;
  } catch (error) {
    if (!/not a database|malformed|unable to open|readonly database/.test(messageOf(error))) throw error;
  }
  cache?.close();
  return undefined;
}

export function createCache(folder: string): Database {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  mkdirSync(folder);
  const cache = connect(folder);
  cache.exec(`PRAGMA journal_mode = WAL; ${TUNING}`);
  cache.transaction(() => cache.exec(`${SCHEMA} PRAGMA user_version = ${SCHEMA_VERSION};`));
  return cache;
}

/** SQLite keeps a database without a name in a temporary file, which goes when it is closed. */
export function createTemporaryCache(): Database {
  const cache = new Database('', 0);
  cache.exec(SCHEMA);
  return cache;
}
