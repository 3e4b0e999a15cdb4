import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown, ChevronRight, FolderPlus } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useMemo, useRef, useState } from 'react';
import type { Site } from '../../shared/api/sites.ts';
import { nameOfSite } from '../../shared/url/readable.ts';
import { goTo } from '../app/navigation.ts';
import { useEngine } from '../app/queries.ts';
import { useSites } from '../app/scope.ts';
import { showDialog } from '../app/shown-dialog.ts';
import { type Scope, useApp } from '../app/store.ts';
import { matchingSites, type SiteRow, siteRows, sortSites, UNFILED } from './site-rows.ts';

const ROW_HEIGHT = 26;
/** This finds the last word of a name or the last folder of an address, if it is short. */
const ENDING = /[ /][^ /]{1,12}\/?$/u;
/** So few sites fit into the sidebar, and need neither a filter nor closed collections. */
const FEW = 10;

function isChosen(row: SiteRow, scope: Scope): boolean {
  return row.kind === 'site' ? row.site.url === scope.site : row.collection === scope.collection;
}

/** A long name is cut in its middle, since many sites begin alike. */
function SiteName({ site }: { site: Site }) {
  const name = nameOfSite(site);
  const cut = name.match(ENDING)?.index ?? name.length;
  return (
    <span className="site-name" dir="auto" title={`${name}\n${site.url}`}>
      <span className="clip">{name.slice(0, cut)}</span>
      <span>{name.slice(cut)}</span>
    </span>
  );
}

function RowContent({ row, onToggle }: { row: SiteRow; onToggle: () => void }) {
  if (row.kind === 'site') return <SiteName site={row.site} />;
  const Chevron = row.isOpen ? ChevronDown : ChevronRight;
  return (
    <>
      <Chevron
        onClick={(event) => {
          event.stopPropagation();
          onToggle();
        }}
      />
      <span className="clip spacer" dir="auto" title={row.collection}>
        {row.collection === UNFILED ? 'In no collection' : row.collection}
      </span>
      <span className="muted">{row.count.toLocaleString('en')}</span>
    </>
  );
}

/** Draws only the rows that are in view, so that any number of sites will do. */
function Tree({ rows, onOpen }: { rows: SiteRow[]; onOpen: (collection: string, isOpen: boolean) => void }) {
  const id = useId();
  const scope = useApp((state) => state.scope);
  const scroller = useRef<HTMLDivElement>(null);
  const [moved, setActive] = useState(0);
  const active = Math.min(moved, rows.length - 1);
  // oxlint-disable-next-line react/incompatible-library -- the React compiler is not used
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const visible = virtualizer.getVirtualItems();
  const activeRow = rows[active];

  // A site that was chosen elsewhere is brought into view.
  const chosenAt = activeRow && isChosen(activeRow, scope) ? -1 : rows.findIndex((row) => isChosen(row, scope));
  const revealed = useRef(scope);
  useEffect(() => {
    if (revealed.current !== scope && chosenAt >= 0) virtualizer.scrollToIndex(chosenAt);
    revealed.current = scope;
  }, [virtualizer, scope, chosenAt]);

  function choose(row: SiteRow) {
    if (row.kind === 'site') return goTo({ site: row.site.url });
    onOpen(row.collection, row.collection === UNFILED ? !row.isOpen : true);
    if (row.collection !== UNFILED) goTo({ collection: row.collection });
  }

  function moveTo(index: number) {
    const within = Math.max(0, Math.min(rows.length - 1, index));
    setActive(within);
    virtualizer.scrollToIndex(within);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!activeRow) return;
    const isCollection = activeRow.kind === 'collection';
    const parent = () => rows.slice(0, active).findLastIndex(({ kind }) => kind === 'collection');
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(active + 1),
      ArrowUp: () => moveTo(active - 1),
      PageDown: () => moveTo(active + visible.length),
      PageUp: () => moveTo(active - visible.length),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      ArrowRight: () => isCollection && onOpen(activeRow.collection, true),
      ArrowLeft: () => (isCollection ? onOpen(activeRow.collection, false) : parent() >= 0 && moveTo(parent())),
      Enter: () => choose(activeRow),
      ' ': () => choose(activeRow),
    };
    const action = event.altKey || event.ctrlKey || event.metaKey ? undefined : actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <div
      ref={scroller}
      className="site-tree"
      role="tree"
      tabIndex={0}
      aria-label="Collections and sites"
      aria-activedescendant={visible.some(({ index }) => index === active) ? `${id}-${active}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.length * ROW_HEIGHT }}>
        {visible.map(({ index, start }) => {
          const row = rows[index];
          return (
            row && (
              <div
                key={index}
                id={`${id}-${index}`}
                className={index === active ? 'row active' : 'row'}
                style={{ top: start, height: ROW_HEIGHT }}
                role="treeitem"
                aria-label={row.kind === 'site' ? nameOfSite(row.site) : undefined}
                aria-level={row.kind === 'site' && row.collection !== undefined ? 2 : 1}
                aria-expanded={row.kind === 'collection' ? row.isOpen : undefined}
                aria-selected={isChosen(row, scope)}
                onClick={() => {
                  setActive(index);
                  choose(row);
                }}
              >
                <RowContent
                  row={row}
                  onToggle={() => row.kind === 'collection' && onOpen(row.collection, !row.isOpen)}
                />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

export function SiteTree() {
  const listed = useSites();
  const sites = useMemo(() => sortSites(listed ?? []), [listed]);
  const site = useApp((state) => state.scope.site);
  const collections = useEngine('collections.list').value;
  const [typed, setTyped] = useState('');
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const filter = sites.length > FEW ? typed.trim() : '';
  const rows = useMemo(() => {
    const opensByItself = sites.length <= FEW || filter !== '';
    return siteRows(
      matchingSites(sites, filter),
      filter ? [] : (collections ?? []).flatMap(({ name, seeds }) => (seeds.length === 0 ? name : [])),
      (collection, members) => toggled.get(collection) ?? (opensByItself || members.some(({ url }) => url === site)),
    );
  }, [sites, collections, filter, toggled, site]);

  return (
    <div className="sidebar-sites">
      {sites.length > FEW && (
        <input
          type="search"
          aria-label="Find a site"
          placeholder={`Find among ${sites.length.toLocaleString('en')} sites`}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setToggled(new Map());
          }}
        />
      )}
      {rows.length > 0 && (
        <Tree rows={rows} onOpen={(collection, isOpen) => setToggled(new Map(toggled).set(collection, isOpen))} />
      )}
      {listed && rows.length === 0 && (
        <p className="muted">{filter ? 'No site matches.' : 'Your collections and sites will be listed here.'}</p>
      )}
      <button type="button" className="nav-item muted" onClick={() => showDialog('newCollection')}>
        <FolderPlus /> New collection…
      </button>
    </div>
  );
}
