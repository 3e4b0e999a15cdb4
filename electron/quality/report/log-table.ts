import { getDomain, getHostname } from 'tldts';
import { DNS, type LoggedUrl } from '../../../shared/api/reports.ts';
import { detached, Numbers, OwnTexts, SharedTexts } from './columns.ts';
import type { LogLine } from '../../crawl/folder/log-line.ts';

/** Returns the registered domain or, for an IP address or a machine's bare name, the host. */
export function domainOf(url: string): string {
  if (url.startsWith('dns:')) return DNS;
  const host = getHostname(url) ?? 'no host';
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

/** Holds the valid lines of a log, each known by its index. */
export class LogTable {
  readonly status = new Numbers();
  readonly size = new Numbers();
  readonly time = new Numbers();
  readonly millis = new Numbers();
  readonly duplicate = new Numbers();
  readonly url = new OwnTexts();
  readonly hops = new SharedTexts();
  readonly via = new SharedTexts();
  readonly mime = new SharedTexts();
  readonly source = new SharedTexts();
  /** Holds the annotations that tell why an address is missing or not whole. */
  readonly note = new SharedTexts();
  readonly domain = new SharedTexts();
  /** Maps each origin to the code of its domain. */
  private readonly origins = new Map<string, number>();

  get length(): number {
    return this.status.length;
  }

  add({ status, size, url, hops, via, mime, time, millis, source, annotations }: LogLine): void {
    this.status.push(status);
    this.size.push(size);
    this.time.push(time);
    this.millis.push(millis);
    this.duplicate.push(Number(annotations.includes('duplicate')));
    this.url.push(url);
    this.hops.push(hops);
    this.via.push(via);
    this.mime.push(mime);
    this.source.push(source);
    this.note.push(status < 0 || /trunc/i.test(annotations) ? annotations : '');
    this.addDomain(/^dns:|^[^/]*\/\/[^/?#]*/.exec(url)?.[0] ?? '');
  }

  loggedUrl(line: number): LoggedUrl {
    return {
      line,
      url: this.url.at(line),
      hop: this.hops.at(line).slice(-1),
      status: this.status.at(line),
      mime: this.mime.at(line),
      size: this.size.at(line),
      time: this.time.at(line),
      isDuplicate: this.duplicate.at(line) === 1,
      note: this.note.at(line),
    };
  }

  private addDomain(origin: string): void {
    const code = this.origins.get(origin);
    if (code === undefined) this.origins.set(detached(origin), this.domain.push(domainOf(origin)));
    else this.domain.codes.push(code);
  }
}
