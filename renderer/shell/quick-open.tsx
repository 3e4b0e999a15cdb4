// The Ctrl+K dialog finds commands, collections, sites and records as you type.
import { useMemo, useState } from 'react';
import type { Site } from '../../shared/api/sites.ts';
import { readableUrl } from '../../shared/url/readable.ts';
import { api } from '../app/api.ts';
import { goTo, widenScope } from '../app/navigation.ts';
import { useEngine } from '../app/queries.ts';
import { useSites } from '../app/scope.ts';
import { showExport } from '../app/shown-dialog.ts';
import { openRecord } from '../features/catalog/state.ts';
import { savedSearches } from '../features/search/saved-searches.tsx';
import { startSearch } from '../features/search/state.ts';
import { Dialog } from '../ui/dialog.tsx';
import { useLoaded } from '../ui/queries.ts';
import { SuggestInput, type Suggestion } from '../ui/suggest-input.tsx';
import { WordIndex } from '../ui/word-index.ts';
import { COMMAND_LIST } from './command-list.ts';

/** Older records are found by the engine, a moment later. */
const LATEST_RECORDS = 5000;
const LATEST_SITES = 5000;
const OF_EACH = 8;

interface Entry extends Suggestion {
  also?: string;
  run: () => void;
}

function recordEntry({ number, title }: { number: number; title: string }): Entry {
  function run() {
    // The record may lie outside the chosen collection or site.
    widenScope();
    openRecord(number);
  }
  return { label: title, detail: `Record ${number}`, also: String(number), run };
}

function indexOf(entries: Entry[]): WordIndex<Entry> {
  const index = new WordIndex<Entry>();
  for (const entry of entries) index.add(entry, `${entry.label} ${entry.also ?? ''}`);
  return index;
}

/** Commands are matched without the engine, so that one is found however fast it is typed. */
const COMMAND_INDEX = indexOf(COMMAND_LIST.map((command) => ({ ...command, detail: 'Command' })));

function indexSites(sites: Site[]): WordIndex<Entry> {
  const collections = [...new Set(sites.flatMap((site) => site.collections))];
  return indexOf([
    ...collections.map((collection) => ({ label: collection, detail: 'Collection', run: () => goTo({ collection }) })),
    ...sites.slice(-LATEST_SITES).map(({ url, name }) => ({
      label: [name, readableUrl(url)].filter(Boolean).join(' – '),
      detail: 'Site',
      run: () => goTo({ site: url }),
    })),
  ]);
}

async function loadIndexes() {
  const [titles, { formats }, searches] = await Promise.all([
    api.call('search.titles', { limit: LATEST_RECORDS }),
    api.call('exports.options'),
    savedSearches().catch(() => []),
  ]);
  const exports = formats.map(({ name, label }) => ({
    label: `Export as ${label}…`,
    detail: 'Command',
    run: () => showExport(name),
  }));
  const saved = searches.map(({ name, query }) => ({
    label: name,
    detail: 'Saved search',
    run: () => startSearch(query),
  }));
  return {
    commands: [exports, saved].map(indexOf),
    records: indexOf(titles.map(recordEntry)),
    hasOlder: titles.length === LATEST_RECORDS,
  };
}

async function olderRecords(typed: string): Promise<Entry[]> {
  const words = typed.match(/[\p{L}\p{N}]+/gu) ?? [];
  if (typed.trim().length < 2 || words.length === 0) return [];
  const text = words.map((word) => `title:"${word}"*`).join(' ');
  return (await api.call('search.find', { text, limit: OF_EACH })).hits.map(recordEntry);
}

/** Returns the record whose number is typed. It is offered before its title has arrived, for a quick Enter. */
function useNumberedRecord(typed: string): Entry[] {
  const number = Number(typed.normalize('NFKC').match(/^\s*(?:record\s*|#)?(\d{1,9})\s*$/i)?.[1] ?? 0);
  const { value, isCurrent } = useEngine('search.hits', { numbers: [number] }, { isWanted: number > 0 });
  if (number === 0) return [];
  return isCurrent ? (value ?? []).map(recordEntry) : [recordEntry({ number, title: '…' })];
}

export function QuickOpen({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState('');
  const sites = useSites();
  const siteIndex = useMemo(() => indexSites(sites ?? []), [sites]);
  const { commands = [], records, hasOlder } = useLoaded('quickOpen', null, loadIndexes).value ?? {};
  const older = useLoaded('quickOpen.older', typed, olderRecords, { isWanted: hasOlder === true });
  const numbered = useNumberedRecord(typed);
  const find = (index?: WordIndex<Entry>) => index?.find(typed, OF_EACH) ?? [];
  const titled = [...find(records), ...(older.isCurrent ? (older.value ?? []) : [])];
  const unlisted = titled.filter(
    (entry) => [...numbered, ...titled].find(({ detail }) => detail === entry.detail) === entry,
  );
  const everywhere = { label: `Search everything for “${typed}”`, run: () => startSearch({ text: typed }) };
  const found = [...numbered, ...[COMMAND_INDEX, ...commands, siteIndex].flatMap(find), ...unlisted];
  return (
    <Dialog title="Go to" isDismissable onClose={onClose}>
      <SuggestInput<Entry>
        isMenu
        autoFocus
        aria-label="Site, record or command"
        placeholder="A site, a collection, a record’s title or number, or a command"
        value={typed}
        suggestions={typed.trim() ? [...found, everywhere] : find(COMMAND_INDEX)}
        onChange={setTyped}
        onPick={({ run }) => {
          onClose();
          run();
        }}
      />
    </Dialog>
  );
}
