import { History as Clock } from 'lucide-react';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { ACCESS, areSame, REVIEWED } from '../../../../shared/metadata/elements.ts';
import type { Template } from '../../../../shared/metadata/template.ts';
import { attempt } from '../../../app/notices.tsx';
import { EmptyState } from '../../../ui/feedback.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { fieldLabel, listed } from '../words.ts';
import { save } from './draft.ts';

/** Null stands for the values that nobody has set, which may have been drafted anew since. */
function wordsFor({ drafted }: FullRecord, element: string, texts: string[] | null): string {
  if (element === REVIEWED) return texts?.length ? 'Yes' : 'No';
  if (element === ACCESS) return texts?.[0] ?? 'Not set on this record';
  if (texts) return listed(texts);
  return `The automatic value, which is now ${drafted[element]?.length ? `“${listed(drafted[element])}”` : 'empty'}`;
}

export function History({ record, template }: { record: FullRecord; template: Template }) {
  if (record.history.length === 0) {
    return (
      <EmptyState icon={Clock} title="No changes yet">
        <p>Each change to this record is listed here, and can be taken back.</p>
      </EmptyState>
    );
  }
  return (
    <ol className="record-history" aria-label="History">
      {record.history.map(({ at, author, element, before, after, isChoice }, place) => {
        const isKept = before !== null && after !== null && areSame(before, after);
        return (
          <li key={place}>
            <div className="row">
              <strong>{fieldLabel(template, element)}</strong>
              <span className="muted spacer clip">
                {author}, {formatMoment(Date.parse(at))}
              </span>
              {!isKept && (
                <button type="button" className="link" onClick={() => attempt(save(record.id, { [element]: before }))}>
                  Put back what it was
                </button>
              )}
            </div>
            <p dir="auto">{wordsFor(record, element, after)}</p>
            <p className="muted">
              {isChoice && 'Chosen in a conflict. '}
              {isKept ? 'Kept as it was.' : `Before: ${wordsFor(record, element, before)}`}
            </p>
          </li>
        );
      })}
    </ol>
  );
}
