import type { Preview } from '../../../shared/api/catalog.ts';
import { areSame } from '../../../shared/metadata/elements.ts';
import type { Template } from '../../../shared/metadata/template.ts';
import { fieldLabel, listed, reachWords } from './words.ts';

const NOTES_SHOWN = 500;

/** With a `template`, each change names its element. */
export function PreviewTable({ preview, template }: { preview: Preview | undefined; template?: Template }) {
  return (
    <div className="scroll-box record-table" tabIndex={0}>
      <table aria-label="Preview">
        <thead>
          <tr>
            <th>Record</th>
            {template && <th>Element</th>}
            <th>Now</th>
            <th>Afterwards</th>
          </tr>
        </thead>
        <tbody>
          {preview?.examples.map(({ number, title, element, before, after, isEntered }) => (
            <tr key={`${number} ${element}`}>
              <td>
                <span className="muted">No. {number}</span> {title}
              </td>
              {template && <td>{fieldLabel(template, element)}</td>}
              <td className="muted">{listed(before)}</td>
              <td>
                {listed(after)}
                {isEntered && areSame(before, after) && <span className="muted"> (now its own value)</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PreviewNotes({ notes }: { notes: string[] }) {
  if (notes.length === 0) return null;
  return (
    <ul className="scroll-box preview-notes" aria-label="Passed over" tabIndex={0}>
      {notes.slice(0, NOTES_SHOWN).map((note, at) => (
        <li key={at}>{note}</li>
      ))}
      {notes.length > NOTES_SHOWN && <li>And {notes.length - NOTES_SHOWN} more.</li>}
    </ul>
  );
}

export function PreviewCount({ preview }: { preview: Preview | undefined }) {
  const shown = new Set(preview?.examples.map(({ number }) => number)).size;
  return (
    <span className="muted spacer" role="status">
      {preview && `This changes ${reachWords(preview)}.`}
      {preview && preview.records > shown && ` The first ${shown} are shown.`}
    </span>
  );
}
