import { X } from 'lucide-react';
import { useRef } from 'react';
import { type RecordQuery, type VersionFilter, recordKind } from '../../../../shared/api/search.ts';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { notePlace } from '../../../app/place.ts';
import { useKeys } from '../../../app/use-keys.ts';
import { Button } from '../../../ui/button.tsx';
import { loadRecords } from '../record/loaded-records.ts';
import { filterQueue, openRecord, type ReviewFilter, useCatalog } from '../state.ts';
import { KINDS } from '../words.ts';

const REVIEW_WORDS: Record<ReviewFilter, string> = {
  all: 'All records',
  unreviewed: 'Not reviewed',
  incomplete: 'Mandatory element missing',
  suggested: 'With suggestions',
  reviewed: 'Reviewed',
};

async function goTo(field: HTMLInputElement): Promise<void> {
  const place = notePlace();
  const { number } = await api.call('catalog.record', { number: Number(field.value) });
  await loadRecords([number]);
  field.value = '';
  if (place.isOnScreen()) openRecord(number);
}

function versionsWords(versions: VersionFilter): string {
  return Object.values(versions).some((time) => time !== undefined) ? 'versions of the chosen dates' : 'in any version';
}

export function QueueFilters() {
  const { query, review } = useCatalog();
  const numberField = useRef<HTMLInputElement>(null);
  // These choices come from the Search screen.
  const carried = [
    ...query.facets.map(({ value }) => value),
    ...(query.versions ? [versionsWords(query.versions)] : []),
  ];
  const narrow = (changes: Partial<RecordQuery>) => filterQueue({ ...query, ...changes }, review);
  useKeys({ 'Ctrl+G': () => numberField.current?.focus() });
  return (
    <>
      <select
        aria-label="Which records"
        value={review}
        onChange={({ target }) => filterQueue(query, target.value as ReviewFilter)}
      >
        {Object.entries(REVIEW_WORDS).map(([filter, words]) => (
          <option key={filter} value={filter}>
            {words}
          </option>
        ))}
      </select>
      <select
        aria-label="Which kind"
        value={query.kind ?? ''}
        onChange={({ target }) => narrow({ kind: recordKind.safeParse(target.value).data })}
      >
        <option value="">Every kind</option>
        {Object.entries(KINDS).map(([kind, { many }]) => (
          <option key={kind} value={kind}>
            {many}
          </option>
        ))}
      </select>
      <input
        type="search"
        aria-label="Filter records"
        placeholder="Filter, as in Search"
        value={query.text}
        onChange={({ target }) => narrow({ text: target.value })}
      />
      {carried.length > 0 && (
        <Button icon={X} onPress={() => narrow({ facets: [], versions: undefined, isUnfolded: undefined })}>
          <span className="clip">{carried.join(', ')}</span>
        </Button>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (numberField.current) attempt(goTo(numberField.current));
        }}
      >
        <input
          ref={numberField}
          className="go-to"
          aria-label="Go to number"
          placeholder="Go to no."
          title="A record’s number (Ctrl+G)"
          required
          pattern="\s*\d{1,9}\s*"
          inputMode="numeric"
        />
      </form>
    </>
  );
}
