import './search.css';
import { BookOpen, Search, SearchX, SlidersHorizontal, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Hit } from '../../../shared/api/search.ts';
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
import { ElementForm } from './element-form.tsx';
import { ChosenFacets, FacetList } from './facet-list.tsx';
import { ResultTools } from './result-tools.tsx';
import { ResultGallery, ResultTable } from './results.tsx';
import { SavedSearches } from './saved-searches.tsx';
import { PAGE_SIZE, searchFor, useSearch } from './state.ts';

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

function Results({ template }: { template: Template }) {
  const { query, order, page } = useSearch();
  const { backlog } = useCatalog();
  const { resultView, resultColumns } = usePreferences();
  const range = { offset: page * PAGE_SIZE, limit: PAGE_SIZE };
  const { value: found, error } = useEngine('search.find', { ...query, order, ...range });
  const { value: facets } = useEngine('search.facets', query);
  const columns = columnsFor(template);
  const hasQuery = query.text !== '' || query.facets.length > 0;

  return (
    <div className="search-body">
      <aside aria-label="Narrow the results">
        <SavedSearches />
        {!error && facets?.map((facet) => <FacetList key={facet.name} facet={facet} />)}
      </aside>
      <div className="search-results">
        <ChosenFacets />
        {error && <Message kind="problem">{error}</Message>}
        {backlog > 0 && (
          <Message kind="warning">Some records are still being drafted, so there may be more to find.</Message>
        )}
        {!error && found?.total === 0 && (
          <EmptyState icon={hasQuery ? SearchX : Search} title={hasQuery ? 'Nothing found' : 'Nothing to search yet'}>
            <p>
              {hasQuery
                ? 'Try fewer words, or end one with * to find all that begin so.'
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
        <OwnWindowButton id={hit.id} />
        <IconButton icon={X} label="Close the view" onPress={() => useSearch.setState({ viewing: undefined })} />
      </div>
      <div>
        <ObjectViewer Pane={InspectedReplay} object={hit} />
      </div>
    </div>
  );
}

export function SearchScreen() {
  const template = useCatalog((state) => state.setup?.template);
  const viewing = useSearch((state) => state.viewing);
  const [hasForm, setForm] = useState(false);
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
          </header>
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
