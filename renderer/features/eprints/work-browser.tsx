import { GraduationCap, SearchX, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import { EPRINTS, type Verdict, type WorkOrder, workOrder } from '../../../shared/api/eprints.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { useScopeSeeds } from '../../app/scope.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/feedback.tsx';
import { startSearch } from '../search/state.ts';
import { CitationDialog } from './citation-dialog.tsx';
import { Coauthors } from './coauthors.tsx';
import { showTab, useEprints } from './state.ts';
import { WorkInspector } from './work-inspector.tsx';
import { useWorks, WorkList } from './work-list.tsx';

const ORDER_WORDS: Record<WorkOrder, string> = { title: 'By title', year: 'By year', newest: 'Latest found' };
const NOTHING: Record<Verdict, [title: string, advice: string]> = {
  kept: [
    'No e-prints yet',
    'Papers, preprints, reports and theses are listed here once Harvest has fetched and judged them.',
  ],
  doubtful: [
    'Nothing waits for review',
    'Doubtful documents, and scans with no text, are listed here after a harvest.',
  ],
  rejected: [
    'Nothing was rejected',
    'Slides, CVs, forms and the like are listed here after a harvest. They stay in the archive.',
  ],
};

function NoWorks({ verdict, hasSites, isFiltered }: { verdict: Verdict; hasSites: boolean; isFiltered: boolean }) {
  if (isFiltered) {
    return (
      <EmptyState icon={SearchX} title="No work matches">
        <p>Try other words of a title, an author or an abstract.</p>
      </EmptyState>
    );
  }
  const [title, advice] = NOTHING[verdict];
  return (
    <EmptyState icon={GraduationCap} title={title}>
      <p>
        {hasSites ? advice : 'Name the sites of researchers, and Stillweb collects the papers that they keep there.'}
      </p>
      {!hasSites && <Button onPress={() => showTab('sites')}>Add sites</Button>}
    </EmptyState>
  );
}

export function WorkBrowser({ verdict, hasSites }: { verdict: Verdict; hasSites: boolean }) {
  const { filter, author, site, order, chosen, place } = useEprints();
  const scope = useScopeSeeds();
  const query = useMemo(
    () => ({ verdict, filter, author, sites: site ? [site] : scope && [...scope], order }),
    [verdict, filter, author, site, scope, order],
  );
  const works = useWorks(query);
  const [isExporting, setExporting] = useState(false);
  const { total } = works;
  const shown = chosen ?? works.workAt(Math.min(place, (total ?? 0) - 1))?.id;
  const only = author ?? (site && readableUrl(site));
  const narrow = (change: { filter: string } | { order: WorkOrder }) =>
    useEprints.setState({ ...change, chosen: undefined, place: 0 });

  return (
    <>
      <div className="toolbar">
        <input
          type="search"
          aria-label="Filter works"
          placeholder="Filter by title, author or abstract"
          maxLength={500}
          value={filter}
          onChange={(event) => narrow({ filter: event.target.value })}
        />
        <select
          aria-label="Order"
          value={order}
          onChange={(event) => narrow({ order: workOrder.parse(event.target.value) })}
        >
          {workOrder.options.map((name) => (
            <option key={name} value={name}>
              {ORDER_WORDS[name]}
            </option>
          ))}
        </select>
        {only && (
          <Button icon={X} onPress={() => showTab(verdict)}>
            <span className="clip">Only {only}</span>
          </Button>
        )}
        <span className="spacer" />
        {verdict === 'kept' && (
          <>
            <Button onPress={() => startSearch({ text: filter, facets: [{ name: 'collection', value: EPRINTS }] })}>
              Search full text
            </Button>
            <Button isDisabled={!total} onPress={() => setExporting(true)}>
              Export citations
            </Button>
          </>
        )}
      </div>
      {author && <Coauthors author={author} />}
      {total === 0 && shown === undefined ? (
        <NoWorks verdict={verdict} hasSites={hasSites} isFiltered={Boolean(filter || only)} />
      ) : (
        <div className="works">
          <WorkList
            key={JSON.stringify(query)}
            works={works}
            chosen={shown}
            onChoose={({ id }, index) => useEprints.setState({ chosen: id, place: index })}
          />
          {shown !== undefined && <WorkInspector id={shown} />}
        </div>
      )}
      {isExporting && <CitationDialog query={query} total={total ?? 0} onClose={() => setExporting(false)} />}
    </>
  );
}
