import './search.css';
import { BookOpen, ScanText, Search, SearchX, SlidersHorizontal, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Hit } from '../../../shared/api/search.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Template } from '../../../shared/metadata/template.ts';
import { attempt } from '../../app/notices.tsx';
import { usePreferences } from '../../app/preferences.ts';
import { useEngine } from '../../app/queries.ts';
import { useApp } from '../../app/store.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { loadSetup, openRecord, useCatalog } from '../catalog/state.ts';
import { InspectedReplay } from '../catalog/viewer/inspected-replay.tsx';
import { ObjectViewer, OwnWindowButton } from '../catalog/viewer/object-viewer.tsx';
import { columnsFor } from './columns.ts';
import { Dates } from './dates.tsx';
import { ElementForm } from './element-form.tsx';
import { ChosenFacets, FacetList } from './facet-list.tsx';
import { ResultTools } from './result-tools.tsx';
import { isCurrent, ResultGallery, ResultTable } from './results.tsx';
import { SavedSearches } from './saved-searches.tsx';
import { describeScans, ScansDialog } from './scans-dialog.tsx';
import { PAGE_SIZE, searchFor, useQuery, useSearch } from './state.ts';

const DEBOUNCE_MS = 350;

function SearchBox() {
  const typed = useSearch((state) => state.typed);
  useEffect(() => {
    if (typed === useSearch.getState().query.text) return undefined;
    const timer = setTimeout(() => searchFor({ text: typed }), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      autoFocus
      aria-label="Search for"
      placeholder={'Words, "a phrase", -not, this OR that, begin*, title:word'}
      value={typed}
      onChange={({ target }) => useSearch.setState({ typed: target.value })}
      onKeyDown={({ key }) => {
        if (key === 'Enter') searchFor({ text: typed });
        if (key === 'ArrowDown') document.querySelector<HTMLElement>('.hit-title')?.focus();
      }}
    />
  );
}

function FoldedNote({ folded }: { folded: number }) {
  const isUnfolded = useSearch((state) => state.query.isUnfolded);
  if (folded === 0 && !isUnfolded) return null;
  const left = `${formatCount(folded, 'more record')} ${folded === 1 ? 'matches' : 'match'} as a copy, or through a site’s menus.`;
  return (
    <p className="folded-note muted">
      {isUnfolded ? 'Copies, and pages that match through their menus, are listed too.' : left}{' '}
      <button type="button" className="link" onClick={() => searchFor({ isUnfolded: !isUnfolded })}>
        {isUnfolded ? 'Fold them' : 'Show all'}
      </button>
    </p>
  );
}

function Results({ template }: { template: Template }) {
  const { order, page } = useSearch();
  const query = useQuery();
  const { backlog } = useCatalog();
  const { resultView, resultColumns } = usePreferences();
  const range = { offset: page * PAGE_SIZE, limit: PAGE_SIZE };
  const { value: found, error } = useEngine('search.find', { ...query, order, ...range });
  const { value: facets } = useEngine('search.facets', query);
  const { value: periods } = useEngine('search.timeline', query);
  const { value: scanning } = useEngine('search.scanning');
  const columns = columnsFor(template);
  const isScoped = (query.seeds ?? query.collection) !== undefined;
  const hasDates = Object.values(query.versions ?? {}).some((time) => time !== undefined);
  const hasQuery = query.text !== '' || query.facets.length > 0 || hasDates || isScoped;

  return (
    <div className="search-body">
      <aside aria-label="Narrow the results">
        <SavedSearches />
        {(hasQuery || found?.total !== 0) && <Dates periods={error ? [] : periods} />}
        {!error && facets?.map((facet) => <FacetList key={facet.name} facet={facet} />)}
      </aside>
      <div className="search-results">
        <ChosenFacets />
        {error && <Message kind="problem">{error}</Message>}
        {backlog > 0 && (
          <Message kind="warning">Some records are still being drafted, so there may be more to find.</Message>
        )}
        {scanning && scanning.waiting > 0 && query.text !== '' && (
          <p className="folded-note muted">{describeScans(scanning)}</p>
        )}
        {!error && found?.total === 0 && (
          <EmptyState icon={hasQuery ? SearchX : Search} title={hasQuery ? 'Nothing found' : 'Nothing to search yet'}>
            <p>
              {hasQuery
                ? `Try ${hasDates ? 'other dates or ' : ''}fewer words, or end one with * to find all that begin so.`
                : 'Capture a site. Its metadata and full text can then be searched here.'}
            </p>
            {!hasQuery && <Button onPress={() => useApp.setState({ screen: 'seeds' })}>Go to Seeds</Button>}
          </EmptyState>
        )}
        {!error && found && found.total > 0 && (
          <>
            <ResultTools total={found.total} columns={columns} />
            <div key={`${page} ${order} ${JSON.stringify(query)}`} className="hit-scroller">
              {resultView === 'gallery' ? (
                <ResultGallery hits={found.hits} />
              ) : (
                <ResultTable hits={found.hits} columns={columns.filter(({ id }) => resultColumns.includes(id))} />
              )}
              <FoldedNote folded={found.folded} />
            </div>
          </>
        )}
      </div>
    </div>
  );
}

function Viewing({ hit }: { hit: Hit }) {
  return (
    <div className="hit-viewer">
      <div className="toolbar">
        <h3 className="spacer clip">{hit.title}</h3>
        <Button icon={BookOpen} onPress={() => openRecord(hit.number)}>
          Full record
        </Button>
        {isCurrent(hit) && <OwnWindowButton id={hit.id} />}
        <IconButton icon={X} label="Close the view" onPress={() => useSearch.setState({ viewing: undefined })} />
      </div>
      <div>
        <ObjectViewer
          Pane={InspectedReplay}
          object={{ ...hit, timestamp: hit.history?.current ?? hit.timestamp }}
          capture={hit}
        />
      </div>
    </div>
  );
}

export function SearchScreen() {
  const template = useCatalog((state) => state.setup?.template);
  const viewing = useSearch((state) => state.viewing);
  const [hasForm, setForm] = useState(false);
  const [showsScans, setShowsScans] = useState(false);
  const { value: scanning } = useEngine('search.scanning');
  useEffect(() => attempt(loadSetup()), []);
  return (
    <Group>
      <Panel id="results" minSize={340}>
        <div className="search">
          <header className="toolbar">
            <h2>Search</h2>
            <SearchBox />
            <Button icon={SlidersHorizontal} aria-expanded={hasForm} onPress={() => setForm(!hasForm)}>
              By element
            </Button>
            <IconButton icon={ScanText} label="Scanned text" onPress={() => setShowsScans(true)} />
          </header>
          {showsScans && scanning && <ScansDialog scanning={scanning} onClose={() => setShowsScans(false)} />}
          {template && hasForm && <ElementForm template={template} />}
          {template && <Results template={template} />}
        </div>
      </Panel>
      {viewing && (
        <>
          <Separator className="separator" aria-label="Width of the view" />
          <Panel id="view" minSize={340} defaultSize="50%">
            <Viewing hit={viewing} />
          </Panel>
        </>
      )}
    </Group>
  );
}
