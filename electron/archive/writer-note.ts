// No lock reaches another computer, so the writer of a shared archive leaves a note in it, and keeps that fresh.
import { hash } from 'node:crypto';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { readJsonFile } from './json-file.ts';
import { makeOwnFolder } from './own-folder.ts';
import { hasEnded } from './whole-file.ts';

const RENEW_MS = 30_000;
/** This allows for a slow sync, and for clocks that differ. */
const STALE_MS = 300_000;

const note = z.object({ host: z.string(), process: z.int(), at: z.iso.datetime() });

function readNote(path: string): z.infer<typeof note> | undefined {
  try {
    return readJsonFile(path, note);
  } catch {
    // It is just being written or synced.
    return undefined;
  }
}

export class WriterNote {
  private readonly name: string;

  /** Writers that share a `lock` keep each other out by that, and so share a note. */
  constructor(
    private readonly folder: string,
    lock: string,
  ) {
    this.name = `${hash('sha256', `${hostname()} ${lock}`).slice(0, 12)}.json`;
  }

  /** Names a writer on another computer or with another profile, if one is at work. */
  otherWriter(): string | undefined {
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => name !== this.name) : [];
    const live = names
      .flatMap((name) => readNote(join(this.folder, name)) ?? [])
      .filter(({ at }) => Math.abs(Date.now() - Date.parse(at)) < STALE_MS)
      .find(({ host, process }) => host !== hostname() || !hasEnded(process));
    return live && `process ${live.process} on ${live.host}`;
  }

  /** Leaves the note, and returns how to take it away. */
  leave(): () => void {
    const path = join(this.folder, this.name);
    const write = () => {
      makeOwnFolder(this.folder);
      writeFileSync(path, `${JSON.stringify({ host: hostname(), process: process.pid, at: new Date() })}\n`);
    };
    write();
    const timer = setInterval(() => ignoringFailure(write), RENEW_MS).unref();
    return () => {
      clearInterval(timer);
      ignoringFailure(() => rmSync(path));
    };
  }
}

/** The share may be gone. A note that is not renewed goes stale by itself. */
function ignoringFailure(change: () => void): void {
  try {
    change();
  } catch {
    return;
  }
}
