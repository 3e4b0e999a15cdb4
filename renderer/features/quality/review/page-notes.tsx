import { Flag } from 'lucide-react';
import type { Assessment } from '../../../../shared/api/quality.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';

/** Lists the pages that have a flag or a note, for the person who signs off. */
export function PageNotes({ notes }: { notes: Assessment['notes'] }) {
  if (notes.length === 0) return null;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to be able to scroll it
    <section className="scroll-box page-notes" aria-label="Flags and notes" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>Page</th>
            <th>Note</th>
          </tr>
        </thead>
        <tbody>
          {notes.map(({ url, title, isFlagged, note }) => (
            <tr key={url}>
              <td title={url}>
                <span className="row">
                  {isFlagged && <Flag className="flag" role="img" aria-label="Flagged" />}
                  <span className="clip">{title || readableUrl(url)}</span>
                </span>
              </td>
              <td>{note || <span className="muted">None</span>}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
