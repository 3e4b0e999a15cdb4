// Decides whether a reader would find a page changed. New tokens or new addresses of files are no change.
import type { ChangeKind } from '../../../shared/api/comparisons.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { MAX_TEXT } from '../../crawl/extract/html.ts';
import { changedParts, haveOtherParts, PageParts } from './page-parts.ts';
import { both, isMarkup, type Pair, textsOf } from './page-text.ts';
import type { CrawlPage } from '../crawl-pages.ts';
import { comparePictures } from '../pictures.ts';
import type { SiteCapture } from './site-capture.ts';
import { countChanges, wordsOf } from './words.ts';

export interface Difference {
  kind: ChangeKind;
  why: string;
  /** A difference with a greater weight should be looked at first. */
  weight: number;
}

const MAX_COMPARED_BYTES = 20_000_000;
const MAX_JPEG_BYTES = 5_000_000;
/** A caret or a spinner is less than this. */
const NOTICEABLE_SHARE = 0.005;

const changed = (why: string, weight = 1): Difference => ({ kind: 'changed', why, weight });

export function capturesOf(archive: Archive, ids: Pair<number | undefined>): Pair<Capture> {
  const [before, after] = ids.map((id) => archive.captures.byId(id ?? 0));
  if (!before || !after) throw new Problem('The page is no longer in the archive. Compare the captures again.');
  return [before, after];
}

export class Differences {
  private readonly archive: Archive;
  private readonly parts: Pair<PageParts>;
  private readonly haveOtherParts: boolean;

  constructor(earlier: SiteCapture, later: SiteCapture) {
    this.archive = later.archive;
    this.parts = [new PageParts(earlier), new PageParts(later)];
    this.haveOtherParts = haveOtherParts(earlier, later);
  }

  async between(before: CrawlPage, after: CrawlPage): Promise<Difference> {
    const pages = capturesOf(this.archive, [before.capture, after.capture]);
    const hasSameBytes = pages[0].digest !== null && pages[0].digest === pages[1].digest;
    const difference = pages.every(isMarkup)
      ? ((await this.inText(pages, hasSameBytes)) ??
        (await this.inParts(pages, hasSameBytes)) ??
        (await this.inPicture(pages)))
      : await this.inFile(pages, hasSameBytes);
    if (difference) return difference;
    if (before.title !== after.title) return changed(`Its title was “${before.title}”.`);
    const hasOtherCode = !hasSameBytes && pages.every(isMarkup);
    return { kind: 'same', why: hasOtherCode ? 'Only its code differs.' : '', weight: Number(hasOtherCode) };
  }

  /** Another Content-Encoding, or another kind of digest, makes the same file look different in the index. */
  private async inFile(files: Pair<Capture>, hasSameBytes: boolean): Promise<Difference | undefined> {
    const [before, after] = files;
    if (hasSameBytes) return undefined;
    if (Math.max(before.size, after.size) < MAX_COMPARED_BYTES) {
      const [one, other] = await both(files, (file) => this.archive.content(file, MAX_COMPARED_BYTES));
      if (one.length < MAX_COMPARED_BYTES && one.equals(other)) return undefined;
    }
    return changed(`The file differs: ${formatBytes(before.size)} before, ${formatBytes(after.size)} after.`);
  }

  private async inText(pages: Pair<Capture>, hasSameBytes: boolean): Promise<Difference | undefined> {
    const [one, other] = pages.map((page) => renderingOf(this.archive, page, 'text')?.digest);
    if (hasSameBytes && one === other) return undefined;
    const texts = await textsOf(this.archive, pages);
    const [before, after] = [wordsOf(texts[0]), wordsOf(texts[1])];
    if (before.join('') === after.join('')) {
      const isCut = !(one && other) && texts.some(({ length }) => length >= MAX_TEXT);
      return isCut
        ? changed('It differs, perhaps only in its code: its text is too long to compare in full.', 0)
        : undefined;
    }
    const { added, removed } = countChanges(before, after);
    if (added + removed === 0) return changed('Its text is in another order.');
    const counts = `${formatCount(added, 'word')} added, ${removed.toLocaleString('en')} removed`;
    return changed(hasSameBytes ? `${counts}, by its scripts or styles.` : `${counts}.`, added + removed);
  }

  private async inParts([before, after]: Pair<Capture>, hasSameBytes: boolean): Promise<Difference | undefined> {
    if (hasSameBytes && !this.haveOtherParts) return undefined;
    const urls = changedParts(await this.parts[0].of(before), await this.parts[1].of(after));
    const more = urls.length > 1 ? ` and ${(urls.length - 1).toLocaleString('en')} more` : '';
    return urls.length > 0 ? changed(`Its pictures or styles differ: ${urls[0]}${more}`, urls.length) : undefined;
  }

  /** Compares only the pictures from capture time, since one from replay needs a browser. */
  private async inPicture(pages: Pair<Capture>): Promise<Difference | undefined> {
    const [before, after] = pages.map((page) => renderingOf(this.archive, page, 'thumbnail'));
    if (!before || !after || before.digest === after.digest) return undefined;
    const pictures = await both([before, after], (seen) => this.archive.content(seen, MAX_JPEG_BYTES));
    const share = comparePictures(...pictures)?.share ?? 0;
    return share < NOTICEABLE_SHARE
      ? undefined
      : changed(`${Math.ceil(share * 100)}% of its picture differs.`, share * 100);
  }
}
