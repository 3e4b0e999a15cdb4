import { appendFileSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { arch, homedir, platform, release } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { traceOf } from '../../shared/problem.ts';
import { sizeOf } from '../archive/line-file.ts';
import { VERSION } from '../installation.ts';

/** This limit holds for each of the log's two files. */
const MAX_BYTES = 500_000;
const MAX_ENTRY_LENGTH = 8000;

const SECRETS: [RegExp, string][] = [
  [/\b((?:authorization|cookie)["']?\s*[:=]).*/gi, '$1 …'],
  [/((?:pass(?:word|wd)?|secret|token|api[-_]?key)["']?\s*[:=]).*/gi, '$1 …'],
  [/[\da-f]{32,}|\beyJ[\w.-]{16,}/gi, '…'],
  // JSON.parse quotes what it was given.
  [/Unexpected token [^]*? is not valid JSON/g, 'The text is not valid JSON'],
];

/** Removes an address's account, query, fragment and session ID, or all of it if it cannot be parsed. */
function bare(address: string): string {
  const [, place = '', rest = ''] = address.match(/^([^?#;]*.?)(.*)/) ?? [];
  if (rest.includes('@')) return '…';
  return place.replace(/^.*@/, '…@') + (rest ? '…' : '');
}

function withoutSecrets(text: string): string {
  let plain = text.replace(/(?<=:\/\/)\S+/g, bare);
  for (const [pattern, replacement] of SECRETS) plain = plain.replace(pattern, replacement);
  const home = homedir();
  return home.length > 1 ? plain.replaceAll(pathToFileURL(home).href, '~').replaceAll(home, '~') : plain;
}

/** Records what went wrong lately, for a bug report. */
export class Log {
  private readonly path: string;
  private readonly older: string;
  private last: string | undefined;

  constructor(folder: string) {
    this.path = join(folder, 'stillweb.log');
    this.older = join(folder, 'stillweb.old.log');
  }

  add(source: string, event: unknown): void {
    const entry = `${source}: ${withoutSecrets(traceOf(event).slice(0, MAX_ENTRY_LENGTH))}`;
    // A fault that repeats must not push out what led to it.
    if (entry === this.last) return;
    this.last = entry;
    try {
      if (sizeOf(this.path) > MAX_BYTES) renameSync(this.path, this.older);
      appendFileSync(this.path, `${new Date().toISOString()} ${entry.replace(/[\r\n]+/g, '\n  ')}\n`, { mode: 0o600 });
    } catch {
      // A full disk is likely the very thing that was to be logged.
    }
  }

  report(): string {
    const { node, electron } = process.versions;
    const runtime = electron ? `Electron ${electron}` : `Node ${node}`;
    const entries = [this.older, this.path].filter(existsSync).map((path) => readFileSync(path, 'utf8'));
    return `Stillweb ${VERSION}, ${runtime}, ${platform()} ${release()} ${arch()}\n\n${entries.join('')}`;
  }
}
