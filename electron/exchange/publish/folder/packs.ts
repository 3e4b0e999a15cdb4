// A pack is a small WACZ with the access copies of one stretch of one WARC. So a change makes only one pack anew.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../../../archive/archive.ts';
import type { Capture } from '../../../archive/capture.ts';
import { type Task, withoutProgress, withProgress } from '../../../task.ts';
import { compressRecord, type Write, writePlainRecord } from '../../../warc/compress.ts';
import { CdxIndex } from '../../export/cdx-index.ts';
import { ZipPacker } from '../../export/packer.ts';
import { StoredRecords } from '../../export/stored-records.ts';
import { finishWacz, pageLine, PAGES_HEADER } from '../../export/wacz.ts';
import type { Place } from '../site-format.ts';
import { accessCopyOf } from './access-copy.ts';
import type { SiteFolder } from './site-folder.ts';
import { nameFor } from './tables.ts';

const STRETCH_BYTES = 3_000_000;
/** A browser reads a gzipped record whole, so one that a player may seek in is left plain. */
const PLAIN_FROM = { text: 16_000_000, other: 1_000_000 };
const [GZIPPED, PLAIN] = ['archive/data.warc.gz', 'archive/media.warc'];

interface Member extends Pick<Capture, 'id' | 'recordId'> {
  /** This is the ID of the capture whose copy holds the payload. */
  holder: number;
}

/** `NAME.json` lists these for a pack's members, in their order. */
type Written = [offset: number, length: number, payloadSize: number, isGzipped: boolean, digest: string];

function isGzipped({ size, mime }: Capture): boolean {
  return size < (/^text\/|json|xml|script/.test(mime ?? '') ? PLAIN_FROM.text : PLAIN_FROM.other);
}

export class Packs {
  private readonly stretches = new Map<string, Member[]>();
  /** Maps each capture that has a payload of its own to the published one whose copy holds that. */
  private readonly holders = new Map<number, number>();
  private readonly holderOf = new Map<number, number>();
  private readonly places = new Map<number, Place>();
  private readonly digests = new Map<number, string>();

  constructor(
    private readonly archive: Archive,
    private readonly folder: SiteFolder,
    private readonly title: string,
  ) {}

  /** The first capture of a payload gets it. So a revisit never needs an original that is not published. */
  add(capture: Capture): void {
    const { id, recordId, warc, offset, type } = capture;
    const source = type === 'revisit' ? (this.archive.captures.originalOf(capture)?.id ?? id) : id;
    const holder = this.holders.get(source) ?? id;
    this.holders.set(source, holder);
    if (holder !== id) this.holderOf.set(id, holder);
    const key = `${warc} ${Math.floor(offset / STRETCH_BYTES)}`;
    const members = this.stretches.get(key) ?? [];
    members.push({ id, recordId, holder });
    this.stretches.set(key, members);
  }

  async write(task: Task): Promise<void> {
    for await (const [at, members] of withProgress([...this.stretches.values()].entries(), task)) {
      task.report(at, this.stretches.size);
      const holderId = ({ id, holder }: Member) => holder !== id && this.archive.captures.byId(holder)?.recordId;
      const name = nameFor(members.map((member) => [member.recordId, holderId(member)]));
      const [wacz, list] = [`data/${name}.wacz`, `data/${name}.json`];
      if (!this.folder.keepAll([wacz, list])) {
        const written = await this.folder.write(wacz, (draft) => this.writePack(draft, members, task));
        this.folder.put(list, JSON.stringify(written), { isDurable: true });
      }
      const written: Written[] = JSON.parse(readFileSync(join(this.folder.path, list), 'utf8'));
      for (const [index, { id }] of members.entries()) {
        const [offset, length, size, gzipped, digest] = written[index] as Written;
        this.places.set(id, [name, offset, length, size, gzipped]);
        this.digests.set(id, digest);
      }
    }
  }

  /** Call this after `write`. */
  placesOf(id: number): { place: Place; payload?: Place } {
    return { place: this.places.get(id) as Place, payload: this.places.get(this.holderOf.get(id) ?? 0) };
  }

  private async writePack(path: string, members: Member[], task: Task): Promise<Written[]> {
    const { archive } = this;
    const [packer, index, stored] = [new ZipPacker(path, task.signal), new CdxIndex(), new StoredRecords(archive)];
    const written = new Map<number, Written>();
    const all = members.map(({ id }) => archive.captures.byId(id) as Capture);

    const copy = async (capture: Capture, name: string, file: { size: number }, out: Write) => {
      const holder = archive.captures.byId(this.holderOf.get(capture.id) ?? 0);
      const digest = holder && (written.get(holder.id)?.[4] ?? this.digests.get(holder.id));
      const record = await accessCopyOf(
        archive,
        capture,
        holder && { capture: holder, digest: digest ?? holder.digest ?? '' },
      );
      const offset = file.size;
      const write: Write = (bytes) => {
        file.size += bytes.length;
        return out(bytes);
      };
      await (name === GZIPPED ? compressRecord : writePlainRecord)(record, write).finally(() => record.block.discard());
      const [length, own] = [file.size - offset, record.fields.get('warc-payload-digest') ?? ''];
      written.set(capture.id, [offset, length, record.block.payloadSize, name === GZIPPED, own]);
      const request = capture.requestKey ? await stored.readUnlessLost(capture.warc, capture.requestOffset) : undefined;
      const copied = { capture: { ...capture, digest: own }, isRevisit: holder !== undefined, request, offset, length };
      index.add(name.slice(name.indexOf('/') + 1), copied);
    };

    try {
      for (const name of [GZIPPED, PLAIN]) {
        const [own, file] = [all.filter((one) => isGzipped(one) === (name === GZIPPED)), { size: 0 }];
        if (own.length === 0) continue;
        await packer.add(name, async (out) => {
          for await (const capture of withProgress(own, withoutProgress(task))) await copy(capture, name, file, out);
        });
      }
      const pages = all.flatMap((one) => {
        const page = archive.pages.find(one.url, one.crawl);
        return page?.capture === one.id ? pageLine(page) : [];
      });
      await packer.add('indexes/index.cdxj', index.cdxj());
      await packer.add('pages/pages.jsonl', [PAGES_HEADER, ...pages]);
      await finishWacz(packer, { title: this.title }, withoutProgress(task));
    } finally {
      index.close();
      await Promise.all([packer.close(), stored.close()]);
    }
    return members.map(({ id }) => {
      const [offset, length, size, gzipped, digest] = written.get(id) as Written;
      return [offset + packer.startOf(gzipped ? GZIPPED : PLAIN), length, size, gzipped, digest];
    });
  }
}
