import { useEngine } from '../../app/queries.ts';
import { showTab } from './state.ts';

export function AuthorLink({ name }: { name: string }) {
  return (
    <button type="button" className="link" title={`Works of ${name}`} onClick={() => showTab('kept', { author: name })}>
      {name}
    </button>
  );
}

export function Coauthors({ author }: { author: string }) {
  const coauthors = useEngine('eprints.coauthors', { author }).value;
  return (
    <div className="names coauthors" role="group" aria-label="Co-authors">
      <span className="muted">{coauthors?.length === 0 ? 'No co-authors in this archive' : 'Co-authors:'}</span>
      {coauthors?.map(({ name, works }) => (
        <span key={name}>
          <AuthorLink name={name} /> <span className="muted">{works}</span>
        </span>
      ))}
    </div>
  );
}
