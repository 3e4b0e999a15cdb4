// A site may write the user's session cookie or password into what it sends. Such a capture is an echo.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { readLines } from '../../archive/line-file.ts';
import { pairOf } from '../../capture/cookies.ts';
import type { SignIn } from '../../profile/secrets.ts';
import type { Fields } from '../../warc/http-head.ts';

/** A shorter value, such as a language, is no key to anything and turns up by chance. */
const MIN_SECRET_LENGTH = 8;
const SEARCHED_BYTES = 5_000_000;
const NEVER_TEXT = /^(?:audio|video|font)\/|^image\/(?!svg)/;
/** A site may renew its cookie with every response, and echoes only a recent one. */
const SECRETS_KEPT = 200;

function pathOf({ paths }: Archive, crawl: string): string {
  return join(paths.crawls, crawl, 'echoes.txt');
}

function encodingsOf(values: string[]): string[] {
  return values
    .map((value) => value.trim().replace(/^"(.*)"$/, '$1'))
    .filter(({ length }) => length >= MIN_SECRET_LENGTH)
    .flatMap((value) => [value, unescape(value), encodeURIComponent(value.toWellFormed())]);
}

/** Holds the values by which a site knows the user, in the spellings that a page may give them. */
export class SessionSecrets {
  private readonly ofSignIns = new Set<string>();
  /** The oldest comes first. */
  private readonly recent = new Set<string>();

  addSignIn({ cookies, account, storage }: SignIn): void {
    const stored = Object.values(storage).flatMap((items) => Object.values(items));
    const values = [...stored, ...cookies.map(({ value }) => value), account?.password ?? ''];
    for (const value of encodingsOf(values)) this.ofSignIns.add(value);
  }

  addExchange(request: Fields, response: Fields): void {
    const pairs = [...(request.get('cookie')?.split(';') ?? []), ...response.all('set-cookie').map(pairOf)];
    const credentials = request.get('authorization')?.split(' ').at(-1) ?? '';
    for (const value of encodingsOf([credentials, ...pairs.map((pair) => pair.slice(pair.indexOf('=') + 1))])) {
      this.recent.delete(value);
      this.recent.add(value);
    }
    for (const oldest of this.recent) if (this.recent.size > SECRETS_KEPT) this.recent.delete(oldest);
  }

  areIn(text: string): boolean {
    return [...this.ofSignIns, ...this.recent].some((value) => text.includes(value));
  }

  /** Looks in a capture's address and content. One that cannot be read cannot leave either. */
  async areInCapture(archive: Archive, capture: Capture): Promise<boolean> {
    if (this.areIn(capture.url)) return true;
    if (this.ofSignIns.size + this.recent.size === 0 || NEVER_TEXT.test(capture.mime ?? '')) return false;
    const content = await archive.content(capture, SEARCHED_BYTES).catch(() => undefined);
    return content !== undefined && this.areIn(content.toString());
  }
}

/** Notes the record IDs of a crawl's echoes in `crawls/ID/echoes.txt`, since the secrets themselves are never stored. */
export class EchoLog {
  readonly secrets = new SessionSecrets();

  constructor(
    private readonly archive: Archive,
    private readonly crawl: string,
  ) {}

  async checkExchange(capture: Capture, request: Fields, response: Fields): Promise<void> {
    this.secrets.addExchange(request, response);
    const isEcho =
      this.secrets.areIn(response.get('location') ?? '') || (await this.secrets.areInCapture(this.archive, capture));
    this.note(capture, isEcho);
  }

  /** A script may have put a cookie into the page's rendered text. */
  checkText(capture: Capture, text: string): void {
    this.note(capture, this.secrets.areIn(text));
  }

  /** An empty file tells that the crawl was searched. */
  private note({ recordId }: Capture, isEcho: boolean): void {
    appendFileSync(pathOf(this.archive, this.crawl), isEcho ? `${recordId}\n` : '');
  }
}

/** Returns undefined for a crawl that was not searched as it ran: one of format 1, or one that was never signed in. */
export function echoesIn(archive: Archive, crawl: string): Set<string> | undefined {
  const path = pathOf(archive, crawl);
  return existsSync(path) ? new Set(Array.from(readLines(path), ({ text }) => text)) : undefined;
}
