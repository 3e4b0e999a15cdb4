import type { Handlers } from '../../../shared/api/contract.ts';
import type { qualityMethods } from '../../../shared/api/quality.ts';
import { Problem } from '../../../shared/problem.ts';
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import { Findings } from '../../quality/findings/findings.ts';
import { readPages } from '../../quality/findings/page-signs.ts';
import { listAssessable, AssessedCrawl } from '../../quality/findings/assessed-crawl.ts';
import { Repairs } from '../../quality/repair/repairs.ts';
import { ContactSheet } from '../../quality/review/contact-sheet.ts';
import { pagedDocumentAt } from '../../quality/documents.ts';
import { signOffSeeds } from '../../quality/review/sign-off.ts';
import type { Engine } from '../engine.ts';

export function qualityHandlers(engine: Engine): Pick<Handlers, keyof typeof qualityMethods> {
  const workspace = () => engine.session.workspace;
  /** What the window was last told, so that its lists scroll without all being worked out again. */
  let shown: { findings: Findings; sheet?: ContactSheet } | undefined;
  let isBusy = false;

  const assess = (capture: string) => {
    shown = { findings: new Findings(new AssessedCrawl(workspace().archive, capture), workspace().reviews) };
    return shown;
  };
  const asShown = (capture: string) => {
    const assessed = shown?.findings.assessed;
    return shown && assessed?.id === capture && assessed.archive === workspace().archive ? shown : assess(capture);
  };

  async function repair<Result>(label: string, capture: string, work: (repairs: Repairs) => Promise<Result>) {
    const { jobs, supervisor, workspace: opened } = engine.session;
    if (isBusy) throw new Problem('A check or repair is already running. Wait for it to end, or stop it.');
    if (opened.running?.record.folder.id === capture)
      throw new Problem('The capture is still running. Wait for it to end.');
    isBusy = true;
    const start = (record: () => CrawlRecord) => {
      const crawl = opened.run(record, engine.tools);
      supervisor.follow(crawl, { isRepair: true });
      return crawl;
    };
    const { browser } = engine.tools;
    return jobs
      .run(label, (task) => work(new Repairs(capture, { workspace: opened, browser, start, task })))
      .finally(() => (isBusy = false));
  }

  return {
    'quality.captures': () => listAssessable(workspace().archive),
    'quality.assess': ({ capture }) => assess(capture).findings.assessment(),
    'quality.readPages': ({ capture }) =>
      engine.session.jobs.run('Reading pages', (task) =>
        readPages(new AssessedCrawl(workspace().archive, capture), task),
      ),
    'quality.items': ({ capture, finding: id, of, offset, limit }) => {
      const finding = asShown(capture).findings.get(id);
      return of === 'items' ? finding.items(offset, limit) : finding.pages.slice(offset, offset + limit);
    },
    'quality.check': ({ capture }) => repair('Checking replay', capture, (repairs) => repairs.check()),
    'quality.patch': ({ capture }) => repair('Patching', capture, (repairs) => repairs.patch()),
    'quality.patchPage': ({ capture, page, lacks }) =>
      repair('Patching', capture, (repairs) => repairs.patchPage(page, lacks)),
    'quality.repair': ({ capture, finding, action }) =>
      repair('Repairing', capture, (repairs) => repairs.apply(finding, action)),
    'quality.setKnown': ({ capture, finding, isKnown }) =>
      workspace().write(() => workspace().reviews.setKnown(capture, asShown(capture).findings.get(finding), isKnown)),
    'quality.proofs': ({ capture, seed, offset, limit }) => {
      const current = asShown(capture);
      current.sheet ??= new ContactSheet(current.findings);
      return current.sheet.list(seed, offset, limit);
    },
    'quality.document': (target) => pagedDocumentAt(workspace().archive, target),
    'quality.signOff': ({ capture, seeds, judgement }) =>
      workspace().write(() => signOffSeeds(assess(capture).findings, workspace().reviews, seeds, judgement)),
  };
}
