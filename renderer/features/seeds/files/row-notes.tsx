import { useState } from 'react';
import type { Preview } from '../../../../shared/api/sheet.ts';

const PAGE = 200;

export function RowNotes({ title, notes }: { title: string; notes: Preview['refused'] }) {
  const [shown, setShown] = useState(PAGE);
  if (notes.length === 0) return null;
  return (
    <section className="row-notes">
      <h3>{title}</h3>
      <ul aria-label={title} tabIndex={0}>
        {notes.slice(0, shown).map(({ row, text }, at) => (
          <li key={at}>
            <strong>Row {row}</strong> {text}
          </li>
        ))}
      </ul>
      {notes.length > shown && (
        <button type="button" className="link" onClick={() => setShown(shown * 5)}>
          Show more
        </button>
      )}
    </section>
  );
}
