// Lists the WARC files that an archive has, and those that it should have.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Problem } from '../../shared/problem.ts';
import { OPEN_SUFFIX } from '../warc/writer.ts';
import type { Journal } from './journal/journal.ts';
import { readJsonFile } from './json-file.ts';

const WARC_NAME = /^[^.].*\.warc(?:\.gz)?(?:\.open)?$/;
/** Sync clients and file managers add these marks to the name of a second copy. Our own names have no space. */
const COPY_MARK = / ?\(.*\)| - Copy| copy(?: \d+)?| \d+|\.sync-conflict-[\w-]+|_conflict-[\d-]+/gi;

export interface WarcFile {
  name: string;
  size: number;
  isOpen: boolean;
}

/** A folder that is missing has lost its files. */
function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Returns the name of the file of which this one is a copy, or else the name itself. */
export function withoutCopyMark(name: string): string {
  return name.replace(COPY_MARK, '');
}

/** Returns each file that is named as a copy of a WARC, with the name of that WARC. */
export function listCopies(folder: string): { copy: string; of: string }[] {
  return namesIn(folder).flatMap((copy) => {
    const original = withoutCopyMark(copy);
    return original !== copy && WARC_NAME.test(original) ? { copy, of: original.replace(/\.open$/, '') } : [];
  });
}

/** Leaves out the copies of files that are there themselves. */
export function listWarcs(folder: string): WarcFile[] {
  const files = namesIn(folder).filter((file) => WARC_NAME.test(file));
  const present = new Set(files);
  const isCopy = (file: string) => {
    const closed = file.replace(/\.open$/, '');
    const original = withoutCopyMark(closed);
    // A sync client may also bring back a file under the name that it had while it was open.
    return (original !== file && present.has(original)) || (original !== closed && present.has(original + OPEN_SUFFIX));
  };
  return files
    .filter((file) => !isCopy(file))
    .sort()
    .map((file) => ({
      name: file.replace(/\.open$/, ''),
      size: statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0,
      isOpen: file.endsWith(OPEN_SUFFIX),
    }));
}

export interface ExpectedWarc {
  size: number;
  /** This is null for the WARC of a local file or a harvest. */
  crawl: string | null;
}

const crawlState = z.object({ warcs: z.record(z.string(), z.int()) });
const fingerprint = z.object({ size: z.int() }).nullable();

function sizesNotedBy(crawlFolder: string): Record<string, number> {
  try {
    return readJsonFile(join(crawlFolder, 'state.json'), crawlState)?.warcs ?? {};
  } catch (error) {
    // Whatever reads the crawl reports its damaged state.json.
    if (error instanceof Problem) return {};
    throw error;
  }
}

/** Returns the closed WARCs that the journal's fingerprints and the crawls' state.json files name. */
export function expectedWarcs(crawlsFolder: string, journal: Journal): Map<string, ExpectedWarc> {
  const expected = new Map<string, ExpectedWarc>();
  for (const entry of journal.entries.withKeyPrefix('warc', '')) {
    const value = journal.read(entry, fingerprint);
    if (value) expected.set(entry.key, { size: value.size, crawl: null });
    else if (value === null) expected.delete(entry.key);
  }
  for (const crawl of namesIn(crawlsFolder).filter((name) => withoutCopyMark(name) === name)) {
    for (const [name, size] of Object.entries(sizesNotedBy(join(crawlsFolder, crawl))))
      expected.set(name, { size, crawl });
  }
  return expected;
}
