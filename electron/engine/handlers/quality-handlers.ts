import type { Handlers } from '../../../shared/api/contract.ts';
import type { qualityMethods } from '../../../shared/api/quality.ts';
import { Problem } from '../../../shared/problem.ts';
import { readCheckOf } from '../../quality/check/check-file.ts';
import { Findings } from '../../quality/findings/findings.ts';
import { readPages } from '../../quality/findings/page-signs.ts';
import { AssessedCrawl } from '../../quality/findings/assessed-crawl.ts';
import { ContactSheet } from '../../quality/review/contact-sheet.ts';
import { pagedDocumentAt } from '../../quality/documents.ts';
import { signOffSeeds } from '../../quality/review/sign-off.ts';
import type { Engine } from '../engine.ts';
import { runRepair } from '../operations/repair.ts';

export function qualityHandlers(engine: Engine): Pick<Handlers, keyof typeof qualityMethods> {
  const workspace = () => engine.session.workspace;
  /** The findings that the window shows are kept, so that its lists scroll without being computed again. */
  let shown: { findings: Findings; sheet?: ContactSheet } | undefined;

  const assess = (capture: string) => {
    shown = { findings: new Findings(new AssessedCrawl(workspace().archive, capture), workspace().reviews) };
    return shown;
  };
  const asShown = (capture: string) => {
    const assessed = shown?.findings.assessed;
    return shown && assessed?.id === capture && assessed.archive === workspace().archive ? shown : assess(capture);
  };

  return {
    'quality.assess': ({ capture }) => assess(capture).findings.assessment(),
    'quality.readPages': ({ capture }) =>
      engine.jobs.run('Reading pages', (task) => readPages(new AssessedCrawl(workspace().archive, capture), task)),
    'quality.items': ({ capture, finding: id, of, offset, limit }) => {
      const finding = asShown(capture).findings.get(id);
      return of === 'items' ? finding.items(offset, limit) : finding.pages.slice(offset, offset + limit);
    },
    'quality.check': ({ capture }) => runRepair(engine, 'Checking replay', capture, (repairs) => repairs.check()),
    'quality.patch': ({ capture }) => runRepair(engine, 'Patching', capture, (repairs) => repairs.patch()),
    'quality.patchPage': ({ capture, page, lacks }) =>
      runRepair(engine, 'Patching', capture, (repairs) => repairs.patchPage(page, lacks)),
    'quality.repair': ({ capture, finding, action }) =>
      runRepair(engine, 'Repairing', capture, (repairs) => repairs.apply(finding, action)),
    'quality.fetchAnyway': ({ capture, url }) =>
      runRepair(engine, 'Fetching', capture, (repairs) => repairs.fetchAnyway(url)),
    'quality.setKnown': ({ capture, finding, isKnown }) =>
      workspace().write(() => workspace().reviews.setKnown(capture, asShown(capture).findings.get(finding), isKnown)),
    'quality.proofs': ({ capture, seeds, offset, limit }) => {
      const current = asShown(capture);
      current.sheet ??= new ContactSheet(current.findings);
      return current.sheet.list(seeds, offset, limit);
    },
    'quality.setNote': ({ capture, url, ...note }) => {
      if (!workspace().archive.pages.find(url, capture))
        throw new Problem('That page is no longer in this capture. Open Review again.');
      workspace().write(() => workspace().reviews.setNote(capture, url, note));
    },
    'quality.viewerFault': ({ capture, url }) =>
      readCheckOf({ archive: workspace().archive, id: capture }, url)?.viewer?.fault ?? null,
    'quality.document': (target) => pagedDocumentAt(workspace().catalog, target),
    'quality.signOff': ({ capture, seeds, judgement }) => {
      const { profile, reviews } = workspace();
      // Whoever signs has said who they are.
      if (judgement && !profile.settings.personName) profile.update({ personName: judgement.name });
      workspace().write(() => signOffSeeds(assess(capture).findings, reviews, seeds, judgement));
    },
  };
}
