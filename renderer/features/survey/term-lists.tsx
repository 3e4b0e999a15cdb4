import { Dexie, type Table } from 'dexie';
import { create } from 'zustand';
import { DEFAULT_TERMS, type TermLists } from '../../../shared/survey/ranking.ts';

// The lists are stored apart from the preferences, since users' lists are already under this key.
const database = new Dexie('stillweb-terms') as Dexie & { lists: Table<TermLists, string> };
database.version(1).stores({ lists: '' });

export const useTerms = create<TermLists>(() => DEFAULT_TERMS);

// The lists work unsaved too, so a browser that refuses storage is no error.
database.lists.get('terms').then(
  (stored) => useTerms.setState(stored ?? {}),
  () => {},
);

function keep(change: Partial<TermLists>): void {
  useTerms.setState(change);
  database.lists.put(useTerms.getState(), 'terms').catch(() => {});
}

export function TermListFields() {
  const { wanted, unwanted } = useTerms();
  const isChanged = wanted !== DEFAULT_TERMS.wanted || unwanted !== DEFAULT_TERMS.unwanted;
  return (
    <div className="term-lists">
      <label className="field">
        Wanted terms
        <textarea value={wanted} spellCheck={false} onChange={(event) => keep({ wanted: event.target.value })} />
      </label>
      <label className="field">
        Unwanted terms
        <textarea value={unwanted} spellCheck={false} onChange={(event) => keep({ unwanted: event.target.value })} />
      </label>
      <button type="button" className="link" disabled={!isChanged} onClick={() => keep(DEFAULT_TERMS)}>
        Back to the usual terms
      </button>
    </div>
  );
}
