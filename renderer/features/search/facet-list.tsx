import { X } from 'lucide-react';
import { useState } from 'react';
import type { Facet, FacetName, VersionFilter } from '../../../shared/api/search.ts';
import { useSiteNames } from '../../app/scope.ts';
import { Button } from '../../ui/button.tsx';
import { formatDay } from '../../ui/format.ts';
import { DATE_LABELS, narrowDates } from './dates.tsx';
import { searchFor, useSearch } from './state.ts';

const AT_FIRST = 5;
const HEADINGS: Record<FacetName, string> = {
  subject: 'Subject',
  creator: 'Creator',
  code: 'Code',
  format: 'Format',
  year: 'Year',
  seed: 'Seed',
  collection: 'Collection',
};
const FORMATS: [RegExp, string][] = [
  [/^text\/html/, 'Web page (HTML)'],
  [/wordprocessingml/, 'Word (docx)'],
  [/presentationml/, 'PowerPoint (pptx)'],
  [/spreadsheetml/, 'Excel (xlsx)'],
  [/^application\/pdf/, 'PDF'],
  [/^application\/postscript/, 'PostScript'],
  [/^application\/msword/, 'Word (doc)'],
  [/^image\/jpeg/, 'Picture (JPEG)'],
  [/^image\/png/, 'Picture (PNG)'],
  [/^image\/gif/, 'Picture (GIF)'],
];

function useShownValue(): (name: FacetName, value: string) => string {
  const nameOf = useSiteNames();
  return (name, value) => {
    if (name === 'format') return FORMATS.find(([pattern]) => pattern.test(value))?.[1] ?? value;
    return name === 'seed' ? nameOf(value) : value;
  };
}

/** Shows the chosen facets and dates when there is no room for the lists. */
export function ChosenFacets() {
  const shownValue = useShownValue();
  const chosen = useSearch((state) => state.query.facets);
  const versions = useSearch((state) => state.query.versions);
  const dates = (Object.keys(DATE_LABELS) as (keyof VersionFilter)[]).filter((name) => versions?.[name] !== undefined);
  return (
    <div className="chosen-facets">
      {dates.map((name) => (
        <Button key={name} icon={X} onPress={() => narrowDates({ [name]: undefined })}>
          {DATE_LABELS[name]} {formatDay(versions?.[name] ?? 0)}
        </Button>
      ))}
      {chosen.map((facet) => (
        <Button
          key={`${facet.name} ${facet.value}`}
          icon={X}
          onPress={() => searchFor({ facets: chosen.filter((other) => other !== facet) })}
        >
          <span className="clip">{shownValue(facet.name, facet.value)}</span>
        </Button>
      ))}
    </div>
  );
}

export function FacetList({ facet: { name, values } }: { facet: Facet }) {
  const shownValue = useShownValue();
  const chosen = useSearch((state) => state.query.facets);
  const [showsAll, setShowsAll] = useState(false);
  const picked = chosen.filter((facet) => facet.name === name).map(({ value }) => value);
  // A choice stays in the list when nothing matches, so that it can be taken back.
  const lost = picked
    .filter((value) => !values.some((one) => one.value === value))
    .map((value) => ({ value, count: 0 }));
  const all = [...lost, ...values];
  const shown = all.filter(({ value }, at) => showsAll || at < AT_FIRST || picked.includes(value));
  if (all.length === 0) return null;

  function toggle(value: string) {
    const others = chosen.filter((facet) => facet.name !== name || facet.value !== value);
    searchFor({ facets: others.length < chosen.length ? others : [...chosen, { name, value }] });
  }

  return (
    <fieldset className="facet">
      <legend>{HEADINGS[name]}</legend>
      {shown.map(({ value, count }) => (
        <label key={value} className="check" title={value}>
          <input type="checkbox" checked={picked.includes(value)} onChange={() => toggle(value)} />
          <span className="spacer clip">{shownValue(name, value)}</span>
          <span className="muted">{count.toLocaleString('en')}</span>
        </label>
      ))}
      {all.length > AT_FIRST && (
        <button type="button" className="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Fewer' : 'More'}
        </button>
      )}
    </fieldset>
  );
}
