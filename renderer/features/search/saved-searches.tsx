import { X } from 'lucide-react';
import { useState } from 'react';
import { attempt } from '../../app/notices.tsx';
import { useApp } from '../../app/store.ts';
import { type SavedSearch, storage } from '../../app/window-storage.ts';
import { IconButton } from '../../ui/button.tsx';
import { reload, useLoaded } from '../../ui/queries.ts';
import { startSearch, useSearch } from './state.ts';

export function savedSearches(): Promise<SavedSearch[]> {
  return storage.searches.where({ archive: useApp.getState().archive?.path ?? '' }).sortBy('name');
}

export function SavedSearches() {
  const archive = useApp((state) => state.archive?.path ?? '');
  const query = useSearch((state) => state.query);

  const [name, setName] = useState<string>();
  const saved = useLoaded('savedSearches', archive, savedSearches).value ?? [];
  const change = (work: Promise<unknown>) => attempt(work.then(() => reload('savedSearches')));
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
            onClick={() => startSearch(search.query)}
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
