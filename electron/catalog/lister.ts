// Works out what a search must know of a record's versions, and which record it is a copy of.
import type { Archive } from '../archive/archive.ts';
import type { Indexed } from '../search/tables/search-index.ts';
import type { TextIndex } from '../search/tables/text-index.ts';
import { languageOf } from '../search/stems.ts';
import type { VersionText } from '../search/terms.ts';
import { wordsOf } from '../search/words.ts';
import type { Access } from './access/access.ts';
import { isCopy, possibleOriginals } from './copies.ts';
import { keyOf } from './identity.ts';
import type { CatalogRecord, Records } from './tables/records.ts';
import type { Version, Versions } from './tables/versions.ts';

/** Two pages with the same short text, such as “Loading”, need not be copies. */
const MIN_DISTINCTIVE_CHARACTERS = 200;
const MAX_COMPARED_TEXTS = 5;
const MAX_ADDRESS = 999;

interface Dependencies {
  archive: Archive;
  records: Records;
  versions: Versions;
  texts: TextIndex;
  access: Access;
}

export class Lister {
  constructor(private readonly dependencies: Dependencies) {}

  /** Adds the record's texts that are not yet indexed to `newTexts`. */
  listingOf(record: CatalogRecord, newTexts: Map<number, VersionText>): Indexed['listing'] {
    const { versions, texts } = this.dependencies;
    const all = versions.of(record.number);
    for (const id of new Set(all.map(({ text }) => text))) {
      const text = texts.takeUnindexed(id);
      if (text) newTexts.set(id, text);
    }
    const described = all.find(({ capture }) => capture === record.capture);
    // A version that could not be read says nothing of what was added or removed.
    const read = all.filter((version) => version.text !== 0 || version === described);
    const listed = described ? read : [{ capture: 0, time: record.time, text: 0 }];
    const current = described?.text ?? 0;
    const text = newTexts.get(current) ?? texts.byId(current);
    const title = record.elements.title?.[0]?.text ?? '';
    return {
      times: listed.map(({ time }) => time),
      texts: listed.map((version) => version.text),
      captures: listed.map(({ capture }) => capture),
      closed: read.filter((version) => this.isClosed(version)).map(({ capture }) => capture),
      current,
      goneAt: all.find(({ source }) => source === null)?.time ?? 0,
      language: text?.own ? text.language : languageOf(title, record.elements.language?.[0]?.text),
      titleWords: wordsOf(title).length,
      remoteness: record.depth * (MAX_ADDRESS + 1) + Math.min(record.key.length, MAX_ADDRESS),
      original: this.originalOf(record, text, described?.original ?? null),
      isDistinctive: (text?.own.length ?? 0) >= MIN_DISTINCTIVE_CHARACTERS,
    };
  }

  private isClosed({ capture, isSignedIn }: Version): boolean {
    const { archive, access } = this.dependencies;
    const version = access.hasTakedowns ? archive.captures.byId(capture) : undefined;
    return isSignedIn === 1 || (version !== undefined && access.isTextTakenDown(version));
  }

  private originalOf(record: CatalogRecord, text: VersionText | undefined, named: string | null): number {
    const { records, versions, texts } = this.dependencies;
    const lead = record.kind === 'document' ? records.classOf(record.id)?.copyOf : undefined;
    if (lead) return records.placeByKey(keyOf(lead))?.number ?? 0;
    if (!text) return 0;
    const isCopyOf = (id: number) => {
      const original = texts.byId(id);
      return original !== undefined && isCopy(text, original, record.kind === 'page');
    };
    const textsOf = (number: number) => [...new Set(versions.of(number).map((version) => version.text))];
    const possible = possibleOriginals(records, record, named);
    return possible.find(({ number }) => textsOf(number).slice(-MAX_COMPARED_TEXTS).some(isCopyOf))?.number ?? 0;
  }
}
