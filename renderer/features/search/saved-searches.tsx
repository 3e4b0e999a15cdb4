import { X } from 'lucide-react';
import { useCallback, useState } from 'react';
import { attempt } from '../../app/notices.tsx';
import { useApp } from '../../app/store.ts';
import { type SavedSearch, storage } from '../../app/window-storage.ts';
import { IconButton } from '../../ui/button.tsx';
import { useQuery } from '../../ui/use-query.ts';
import { searchFor, useSearch } from './state.ts';

export function savedSearches(): Promise<SavedSearch[]> {
  return storage.searches.where({ archive: useApp.getState().archive?.path ?? '' }).sortBy('name');
}

export function SavedSearches() {
  const archive = useApp((state) => state.archive?.path ?? '');
  const query = useSearch((state) => state.query);
  const [changes, setChanges] = useState(0);
  const [name, setName] = useState<string>();
  const { value } = useQuery(useCallback(async () => ({ changes, all: await savedSearches() }), [changes]));
  const saved = value?.all ?? [];
  const change = (work: Promise<unknown>) => attempt(work.then(() => setChanges(changes + 1)));
  const description = [query.text, ...query.facets.map(({ value }) => value)].filter(Boolean).join(', ');
  if (saved.length === 0 && !description) return null;

  return (
    <fieldset className="facet">
      <legend>Saved searches</legend>
      {saved.map((search) => (
        <div key={search.name} className="row saved-search">
          <button
            type="button"
            className="spacer clip"
            title={search.query.text}
            onClick={() => searchFor(search.query)}
          >
            {search.name}
          </button>
          <IconButton
            icon={X}
            label={`Forget ${search.name}`}
            onPress={() => change(storage.searches.delete([archive, search.name]))}
          />
        </div>
      ))}
      {name === undefined && description && (
        <button type="button" className="link" onClick={() => setName(description.slice(0, 80))}>
          Save this search
        </button>
      )}
      {name !== undefined && (
        <input
          autoFocus
          aria-label="Name of the search"
          maxLength={80}
          value={name}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setName(target.value)}
          onBlur={() => setName(undefined)}
          onKeyDown={({ key }) => {
            if (key === 'Enter' && name.trim()) change(storage.searches.put({ archive, name: name.trim(), query }));
            if (key === 'Enter' || key === 'Escape') setName(undefined);
          }}
        />
      )}
    </fieldset>
  );
}
