// Writes the records' pages in batches. A batch whose records and files are as before is neither made nor read.
import type { Template } from '../../../../shared/metadata/template.ts';
import type { Capture } from '../../../archive/capture.ts';
import { VERSION } from '../../../installation.ts';
import { signsInRecord } from '../../sweep/sweep.ts';
import type { Keeper } from '../pages/layout.ts';
import { recordPage, type ShownRecord } from '../pages/records.ts';
import { recordPath } from '../pages/results.ts';
import { keeperOf } from '../pages/viewer.ts';
import type { Publication } from '../publication.ts';
import { staticLinks } from '../site-format.ts';
import type { SiteFolder } from './site-folder.ts';
import { nameFor } from './tables.ts';

const NUMBERS_IN_A_BATCH = 256;

type Page = ShownRecord & { versions: Capture[] };

function batchOf({ record }: Page): number {
  return Math.floor(record.number / NUMBERS_IN_A_BATCH);
}

export class RecordPages {
  /** Counts the new or changed pages in whose records the sweep finds likely personal data. */
  personal = 0;
  private readonly keeper: Keeper;
  private readonly template: Template;
  private readonly batch: Page[] = [];

  constructor(
    private readonly publication: Publication,
    private readonly folder: SiteFolder,
  ) {
    this.keeper = keeperOf(publication);
    this.template = publication.catalog.templates.current();
  }

  add(page: Page): void {
    if (batchOf(this.batch[0] ?? page) !== batchOf(page)) this.flush();
    this.batch.push(page);
  }

  flush(): void {
    const { folder, keeper, template, publication } = this;
    const pages = this.batch.splice(0);
    if (!pages[0]) return;
    const paths = pages.map(({ record }) => recordPath(record.id));
    const sources = pages.map(({ record: { id, url, elements }, versions, site }) => {
      return [id, url, elements, site, versions.map((version) => [version.url, version.time])];
    });
    const made = nameFor([VERSION, keeper, template, sources]);
    // A page that is missing, or that a power cut has emptied, changes the stamp.
    const stamp = () => nameFor([made, paths.map((path) => folder.sizeOf(path))]);
    const stampFile = `data/pages-${batchOf(pages[0])}.txt`;
    if (folder.holds(stampFile, stamp())) return [stampFile, ...paths].forEach((path) => folder.keep(path, true));

    // A kill must not leave the old stamp beside pages that have changed.
    folder.discard(stampFile);
    for (const page of pages) {
      const isChanged = folder.put(
        recordPath(page.record.id),
        recordPage(keeper, staticLinks('../../'), template, page),
      );
      if (isChanged && signsInRecord(publication.catalog, page.record, page.versions).length > 0) this.personal++;
    }
    folder.put(stampFile, stamp());
  }
}
