// Lists the published captures by near key, in tables that each hold a range of keys.
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { grouped } from '../../../../shared/grouped.ts';
import { twinKey } from '../../../../shared/url/near-key.ts';
import type { Archive } from '../../../archive/archive.ts';
import type { Capture } from '../../../archive/capture.ts';
import type { Access } from '../../../catalog/access/access.ts';
import { volatileValuesIn } from '../../../replay/matching/captured-request.ts';
import type { Task } from '../../../task.ts';
import type { VersionFacts } from '../../citations/about-version.ts';
import { changingKey, type Manifest, type PublishedCapture, type Row } from '../site-format.ts';
import type { Packs } from './packs.ts';
import type { SiteFolder } from './site-folder.ts';
import { byKey, nameFor, writeTable } from './tables.ts';

/** A table begins where a key's checksum says so. One more key then changes one table, and moves no others. */
const KEYS_IN_A_TABLE = 2048;

type Changing = Pick<PublishedCapture, 'text' | 'notes' | 'referrer' | 'digest'>;

const visitOf = ({ url, referrer, crawl }: Capture) => `${crawl} ${referrer} ${url.replace(/\?.*/s, '')}`;

export class ReplayIndex {
  /** Holds what a banner says of each capture that is a version of a record. */
  readonly facts = new Map<number, VersionFacts>();
  private readonly entries: [key: string, id: number][] = [];
  private readonly changing = new Map<number, Changing>();
  private readonly changingVisits = new Set<string>();
  private readonly withQuery: [visit: string, id: number][] = [];
  private readonly crawls = new Set<string>();

  constructor(
    private readonly archive: Archive,
    private readonly access: Access,
    private readonly packs: Packs,
  ) {}

  async add(capture: Capture): Promise<void> {
    const { archive } = this;
    const { id, url, time, requestKey, crawl } = capture;
    this.entries.push([twinKey(url), id]);
    this.crawls.add(crawl ?? '');
    if (url.includes('#')) return;
    const text = await archive.requestText(capture);
    const notes = archive.captures.metadata.volatileNotesOf(capture);
    if (text !== undefined && volatileValuesIn(text, time, notes).length > 0) {
      this.changingVisits.add(visitOf(capture));
      await this.addChanging(capture);
    } else if (requestKey || url.includes('?')) this.withQuery.push([visitOf(capture), id]);
  }

  async write(folder: SiteFolder, task: Task): Promise<Pick<Manifest, 'replay' | 'patches'>> {
    const { captures } = this.archive;
    // The other requests of a page to the same path tell whether a changing value chooses the content.
    for (const [visit, id] of this.withQuery)
      if (this.changingVisits.has(visit)) await this.addChanging(captures.byId(id) as Capture);

    const replay: Manifest['replay'] = [];
    const keys = [...grouped(this.entries.sort(byKey), ([one]) => one)];
    const starts = keys.flatMap(([key], at) => (at === 0 || crc32(key) % KEYS_IN_A_TABLE === 0 ? at : []));
    for (const [place, start] of starts.entries()) {
      task.signal.throwIfAborted();
      task.report(start, keys.length);
      const own = keys.slice(start, starts[place + 1]);
      const found = captures.byIds(own.flatMap(([, entries]) => entries.map(([, id]) => id)));
      const published = new Map(Array.from(found, (capture) => [capture.id, this.published(capture)]));
      const rows = own.map(
        ([key, entries]): Row<string> => [key, JSON.stringify(entries.map(([, id]) => published.get(id)))],
      );
      const name = nameFor(rows);
      replay.push([own[0]?.[0] ?? '', name]);
      await writeTable(folder, name, async () => ({ rows }));
      await setImmediate();
    }
    const patches = [...this.crawls].map((crawl): [string, string[]] => [crawl, captures.patchesOf(crawl)]);
    return { replay, patches: Object.fromEntries(patches.filter(([, own]) => own.length > 0)) };
  }

  /** The page that made a request is named only if it may be shown itself. */
  private async addChanging(capture: Capture): Promise<void> {
    const { archive, access } = this;
    const notes = archive.captures.metadata.volatileNotesOf(capture).filter(({ via }) => access.allowsUrl(via));
    const referrer = capture.referrer && access.allowsUrl(capture.referrer) ? capture.referrer : null;
    this.changing.set(capture.id, {
      text: await archive.requestText(capture),
      notes,
      referrer,
      digest: capture.digest,
    });
    for (const page of new Set([referrer, ...notes.map(({ via }) => via)]))
      this.entries.push([changingKey(new URL(capture.url).origin, page), capture.id]);
  }

  private published(capture: Capture): PublishedCapture {
    const { id, url, time, status, mime, crawl, requestKey, variant, truncated, stated } = capture;
    return {
      id,
      url,
      time,
      status,
      mime,
      crawl,
      requestKey: requestKey || undefined,
      variant: variant === '{}' ? undefined : variant,
      truncated: truncated ?? undefined,
      stated: stated ? '{}' : undefined,
      about: this.facts.get(id),
      ...this.packs.placesOf(id),
      ...this.changing.get(id),
    };
  }
}
