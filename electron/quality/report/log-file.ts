// Reads a crawl.log, plain or gzipped, a piece at a time.
import { open } from 'node:fs/promises';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { StringDecoder } from 'node:string_decoder';
import { createGunzip } from 'node:zlib';
import { codeOf, Problem } from '../../../shared/problem.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import type { Task } from '../../task.ts';
import { type LogLine, parseLogLine } from '../../crawl/folder/log-line.ts';

const MAX_LINES = 5_000_000;
const MAX_CHARACTERS = 2_500_000_000;
/** What lies beyond this in a line is not read. Heritrix's own addresses end at 2,083 characters. */
const MAX_LINE = 100_000;
/** A file with no good line this far in is no log. */
const PATIENCE = 2_000_000;

export interface Reading {
  goodLines: number;
  badLines: number;
  warnings: string[];
}

export function notALog(name: string): Problem {
  return new Problem(`${name} is not a crawl log: no line has Heritrix's columns. Choose a file such as crawl.log.`);
}

class LineReader {
  goodLines = 0;
  badLines = 0;
  firstBadLine = 0;
  private number = 0;
  private characters = 0;
  private rest = '';
  private decoder: StringDecoder | undefined;

  constructor(
    private readonly name: string,
    private readonly onLine: (line: LogLine) => void,
  ) {}

  write(bytes: Uint8Array): void {
    // PowerShell saves what it filters as UTF-16.
    this.decoder ??= new StringDecoder(bytes[0] === 0xff ? 'utf16le' : 'utf8');
    const text = this.decoder.write(bytes);
    const lines = (this.rest + text).split(this.rest.endsWith('\r') || text.includes('\r') ? /\r?\n|\r(?!$)/ : '\n');
    this.rest = (lines.pop() ?? '').slice(0, MAX_LINE);
    for (const line of lines) this.take(line);

    this.characters += text.length;
    if (this.goodLines === 0 && this.characters > PATIENCE) throw notALog(this.name);
    if (this.number > MAX_LINES || this.characters > MAX_CHARACTERS) {
      const limit = `${formatCount(MAX_LINES, 'line')} or ${formatBytes(MAX_CHARACTERS)}`;
      throw new Problem(`${this.name} is too long: a report takes up to ${limit}. Split the log into parts.`);
    }
  }

  end(): void {
    this.take(this.rest);
  }

  private take(text: string): void {
    this.number++;
    const line = parseLogLine(text.slice(0, MAX_LINE));
    if (line) {
      this.goodLines++;
      this.onLine(line);
    } else if (text.trim() !== '') {
      this.badLines++;
      this.firstBadLine ||= this.number;
    }
  }
}

async function pour(path: string, reader: LineReader, task: Task): Promise<void> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer: magic } = await file.read(Buffer.alloc(2), 0, 2, 0);
    const source = file.createReadStream({ start: 0, autoClose: false, highWaterMark: 1 << 17 });
    // Unlike a loop over the stream, this has taken all that was unpacked by the time that damage is met.
    const sink = new Writable({
      write(bytes: Buffer, _encoding, done) {
        try {
          reader.write(bytes);
          task.report(source.bytesRead, size);
        } catch (error) {
          return done(error as Error);
        }
        done();
      },
    });
    const unpacking = magic.readUInt16BE() === 0x1f8b ? [createGunzip({ chunkSize: 65_536 })] : [];
    await pipeline([source, ...unpacking, sink], { signal: task.signal });
  } finally {
    await file.close();
  }
}

export async function readLog(
  path: string,
  name: string,
  task: Task,
  onLine: (line: LogLine) => void,
): Promise<Reading> {
  const reader = new LineReader(name, onLine);
  const warnings: string[] = [];
  try {
    await pour(path, reader, task);
    reader.end();
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOENT') throw new Problem(`${name} is not there. Check its name and folder.`);
    if (code === 'EISDIR') throw new Problem(`${name} is a folder. Choose the crawl.log in it.`);
    if (code === 'EACCES' || code === 'EPERM') throw new Problem(`You may not read ${name}. Ask for permission.`);
    if (!code?.startsWith('Z_')) throw error;
    if (reader.goodLines === 0) throw new Problem(`${name} is a damaged gzip file. Get another copy of it.`);
    warnings.push(`${name} is damaged or cut short, so only its first ${formatCount(reader.goodLines, 'line')} count.`);
  }
  const { goodLines, badLines, firstBadLine } = reader;
  if (badLines > 0) {
    warnings.push(
      `Skipped ${formatCount(badLines, 'line')} that could not be read. The first is line ${firstBadLine}.`,
    );
  }
  return { goodLines, badLines, warnings };
}
