// The Ctrl+K dialog finds commands, seeds and records as you type.
import { useState } from 'react';
import { api } from '../app/api.ts';
import { goTo } from '../app/navigation.ts';
import { attempt } from '../app/notices.tsx';
import { prefer } from '../app/preferences.ts';
import type { Screen } from '../app/store.ts';
import { pickFiles } from '../app/upload.ts';
import { showCatalogDialog } from '../features/catalog/catalog-tools.tsx';
import { addLocalFiles } from '../features/catalog/files.ts';
import { EVERYTHING, openQueue, openRecord } from '../features/catalog/state.ts';
import { savedSearches } from '../features/search/saved-searches.tsx';
import { startSearch } from '../features/search/state.ts';
import { Dialog } from '../ui/dialog.tsx';
import { readableUrl } from '../ui/format.ts';
import { useLoaded } from '../ui/queries.ts';
import { SuggestInput, type Suggestion } from '../ui/suggest-input.tsx';
import { WordIndex } from '../ui/word-index.ts';
import { SCREENS } from './screens.tsx';

/** Older records are found by the engine, a moment later. */
const LATEST_RECORDS = 5000;
const LATEST_SEEDS = 5000;
const OF_EACH = 8;

interface Entry extends Suggestion {
  run: () => void;
}

function commands(): Entry[] {
  const all: Omit<Entry, 'detail'>[] = [
    ...Object.entries(SCREENS).map(([screen, { label }]) => ({
      label: `Go to ${label}`,
      run: () => goTo({ screen: screen as Screen }),
    })),
    { label: 'Review the records that are not reviewed', run: () => openQueue(EVERYTHING, 'unreviewed') },
    { label: 'Review the records with a mandatory element missing', run: () => openQueue(EVERYTHING, 'incomplete') },
    { label: 'Send my changes back…', run: () => showCatalogDialog('changes') },
    { label: 'Add files to the catalog…', run: () => attempt(pickFiles('', true).then(addLocalFiles)) },
    { label: 'Use the light theme', run: () => prefer('theme', 'light') },
    { label: 'Use the dark theme', run: () => prefer('theme', 'dark') },
    { label: 'Use the system’s theme', run: () => prefer('theme', 'system') },
  ];
  return all.map((command) => ({ ...command, detail: 'Command' }));
}

function recordEntry({ number, title }: { number: number; title: string }): Entry {
  return { label: title, detail: `Record ${number}`, run: () => openRecord(number) };
}

function indexOf(entries: Entry[]): WordIndex<Entry> {
  const index = new WordIndex<Entry>();
  for (const entry of entries) index.add(entry, `${entry.label} ${entry.detail?.match(/\d+/)?.[0] ?? ''}`);
  return index;
}

/** Commands are matched without the engine, so that one is found however fast it is typed. */
const COMMAND_INDEX = indexOf(commands());

async function loadIndexes() {
  const [titles, seeds, searches] = await Promise.all([
    api.call('search.titles', { limit: LATEST_RECORDS }),
    api.call('seeds.list'),
    savedSearches().catch(() => []),
  ]);
  const seedEntries = seeds.slice(-LATEST_SEEDS).map(({ url, columns }) => ({
    label: [columns.title, readableUrl(url)].filter(Boolean).join(' – '),
    detail: 'Seed',
    run: () => goTo({ site: url }),
  }));
  const saved = searches.map(({ name, query }) => ({
    label: name,
    detail: 'Saved search',
    run: () => startSearch(query),
  }));
  return {
    indexes: [saved, seedEntries, titles.map(recordEntry)].map(indexOf),
    hasOlder: titles.length === LATEST_RECORDS,
  };
}

async function olderRecords(typed: string): Promise<Entry[]> {
  const words = typed.match(/[\p{L}\p{N}]+/gu) ?? [];
  if (typed.trim().length < 2 || words.length === 0) return [];
  const { hits } = await api.call('search.find', {
    text: words.map((word) => `title:"${word}"*`).join(' '),
    limit: OF_EACH,
  });
  const numbered = /^\d{1,9}$/.test(typed.trim()) ? await api.call('search.hits', { numbers: [Number(typed)] }) : [];
  return [...numbered, ...hits].map(recordEntry);
}

export function QuickOpen({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState('');
  const { indexes = [], hasOlder } = useLoaded('quickOpen', null, loadIndexes).value ?? {};
  const older = useLoaded('quickOpen.older', typed, olderRecords, { isWanted: hasOlder === true });
  const near = [COMMAND_INDEX, ...indexes].flatMap((index) => index.find(typed, OF_EACH));
  const found = older.isCurrent ? (older.value ?? []) : [];
  const far = found.filter((entry) => !near.some(({ detail }) => detail === entry.detail));
  const everywhere = { label: `Search everything for “${typed}”`, run: () => startSearch({ text: typed }) };
  return (
    <Dialog title="Go to" isDismissable onClose={onClose}>
      <SuggestInput<Entry>
        isMenu
        autoFocus
        aria-label="Record, seed or command"
        placeholder="A record’s title or number, a seed, or a command"
        value={typed}
        suggestions={[...near, ...far, ...(typed.trim() ? [everywhere] : [])]}
        onChange={setTyped}
        onPick={({ run }) => {
          onClose();
          run();
        }}
      />
    </Dialog>
  );
}
