import { writeFile } from 'node:fs/promises';
import {
  type ChangeKind,
  type ComparedCrawls,
  changeKind,
  type comparisonMethods,
  type PageChange,
} from '../../../shared/api/comparisons.ts';
import type { Handlers } from '../../../shared/api/contract.ts';
import { Problem } from '../../../shared/problem.ts';
import { writeWhole } from '../../archive/whole-file.ts';
import { DIGEST_FORMATS, shareableChanges } from '../../quality/compare/digest.ts';
import { compareCaptures } from '../../quality/compare/comparison.ts';
import { capturesOf } from '../../quality/compare/differences.ts';
import { both, textsOf } from '../../quality/compare/page-text.ts';
import { comparePictures } from '../../quality/pictures.ts';
import { capturesOfSite } from '../../quality/compare/site-capture.ts';
import { timelineOf } from '../../quality/compare/timeline.ts';
import { passagesOf, wordsOf } from '../../quality/compare/words.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';

export function comparisonHandlers(engine: Engine): Pick<Handlers, keyof typeof comparisonMethods> {
  const archive = () => engine.session.workspace.archive;
  let last: { key: string; bytes: number; changes: Promise<PageChange[]> } | undefined;

  /** A list stays with the comparison that was counted. Counting makes it anew if the archive has grown. */
  function changesOf(crawls: ComparedCrawls, wantsLatest: boolean) {
    const key = JSON.stringify([
      archive().path,
      crawls.earlier,
      crawls.later,
      crawls.seeds,
      archive().holdings.withdrawals(),
    ]);
    const bytes = [...archive().captures.indexedBytes().values()].reduce((sum, size) => sum + size, 0);
    if (last?.key === key && (last.bytes === bytes || !wantsLatest)) return last.changes;
    const changes = engine.jobs.run('Comparing', (task) => compareCaptures(archive(), crawls, task));
    changes.catch(() => {
      if (last?.changes === changes) last = undefined;
    });
    last = { key, bytes, changes };
    return changes;
  }

  return {
    'compare.captures': ({ id, seeds }) => capturesOfSite(archive(), id, seeds),
    'compare.counts': async (captures) => {
      const counts = Object.fromEntries(changeKind.options.map((kind) => [kind, 0])) as Record<ChangeKind, number>;
      for (const { kind } of await changesOf(captures, true)) counts[kind]++;
      return counts;
    },
    'compare.pages': async ({ kinds, offset, limit, ...captures }) => {
      const changes = await changesOf(captures, false);
      return changes.filter(({ kind }) => kinds.includes(kind)).slice(offset, offset + limit);
    },
    'compare.save': async ({ title, format, to, include, ...crawls }) => {
      const path = pathAt(to, `.${format}`);
      const all = await changesOf(crawls, true);
      const { access } = await engine.jobs.run('Saving the changes', (task) => engine.updatedCatalog(task));
      if (access.problem) throw access.problem;
      const shareable = shareableChanges(archive(), access.including(include), all);
      const times = new Map(capturesOfSite(archive(), crawls.later).map(({ id, time }) => [id, time]));
      const [earlier, later] = [times.get(crawls.earlier), times.get(crawls.later)];
      if (earlier === undefined || later === undefined)
        throw new Problem('The earlier capture is in the trash, or of another site. Compare the captures again.');
      await writeWhole(path, (draft) =>
        writeFile(draft, DIGEST_FORMATS[format]({ title, earlier, later, ...shareable })),
      );
      return { path, withheld: shareable.withheld };
    },
    'compare.text': async ({ before, after }) => {
      const texts = await textsOf(archive(), capturesOf(archive(), [before, after]));
      return passagesOf(wordsOf(texts[0]), wordsOf(texts[1]));
    },
    'compare.picture': async ({ before, after }) => {
      const [one, other] = await both([before, after], (page) => engine.session.thumbnails.of(page));
      const difference = one && other && comparePictures(one, other);
      if (!difference) return null;
      return { share: difference.share, marked: `data:image/jpeg;base64,${difference.marked().toString('base64')}` };
    },
    'compare.timeline': ({ url, crawl }) => timelineOf(archive(), url, crawl),
  };
}
