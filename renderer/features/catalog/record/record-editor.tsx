import { Check, ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { REVIEWED, normalizeValues } from '../../../../shared/metadata/elements.ts';
import type { Template } from '../../../../shared/metadata/template.ts';
import { attempt, notify } from '../../../app/notices.tsx';
import { notePlace } from '../../../app/place.ts';
import { useKeys } from '../../../app/use-keys.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { AddressMenu } from '../../withdrawal/address-menu.tsx';
import { openRecord, useCatalog } from '../state.ts';
import { KINDS } from '../words.ts';
import { discard, save, textsIn, useDrafts } from './draft.ts';
import { RecordForm } from './record-form.tsx';
import { discardHeldKeys, holdKeysFor, releaseKeysInto } from './type-ahead.ts';

interface Props {
  record: FullRecord;
  template: Template;
  /** The neighbouring records' numbers are absent at the ends of the queue. */
  next?: number;
  previous?: number;
}

function fieldOf(form: HTMLElement | null, element?: string) {
  return form?.querySelector<HTMLElement>(element ? `[data-element="${element}"]` : '[data-element]');
}

export function RecordEditor({ record, template, next, previous }: Props) {
  const { id } = record;
  const section = useRef<HTMLElement>(null);
  const draft = useDrafts((drafts) => drafts[id]);
  const [showsMissing, setShowsMissing] = useState(false);
  const [isFinishing, setFinishing] = useState(false);
  const isCurrent = useCatalog((state) => state.current === record.number);
  const missing = template.elements.filter(
    ({ name, isMandatory }) => isMandatory && normalizeValues(textsIn(record, draft, name)).length === 0,
  );

  // Going on to another record or screen saves this one. The draft stays if that fails.
  useEffect(() => () => attempt(save(id)), [id]);
  const focusAt = useCatalog((state) => (state.current === record.number ? state.focusAt : undefined));
  useEffect(() => {
    if (!focusAt) return;
    (fieldOf(section.current, focusAt) ?? fieldOf(section.current))?.focus();
    useCatalog.setState({ focusAt: undefined });
    // Each key has to be drawn before the next, which cannot be done within an effect.
    queueMicrotask(() => releaseKeysInto(record.number));
  }, [focusAt, record.number]);

  /** Opens another record with the focus on the same element. */
  function moveOn(number: number | undefined) {
    if (number === undefined) return;
    holdKeysFor(number);
    openRecord(number, (document.activeElement as HTMLElement | null)?.dataset.element);
  }

  async function finish() {
    setShowsMissing(missing.length > 0);
    if (missing[0]) return fieldOf(section.current, missing[0].name)?.focus();
    const place = notePlace();
    if (next !== undefined) holdKeysFor(next);
    setFinishing(next !== undefined);
    try {
      await save(id, { [REVIEWED]: ['yes'] });
    } catch (error) {
      discardHeldKeys();
      throw error;
    } finally {
      setFinishing(false);
    }
    if (!place.isOnScreen() || useCatalog.getState().current !== record.number) return discardHeldKeys();
    if (next !== undefined) moveOn(next);
    else notify({ message: 'That was the last record in this list.', isProblem: false });
  }

  useKeys({
    'Ctrl+S': () => attempt(save(id)),
    'Ctrl+Enter': () => attempt(finish()),
    'Alt+PageDown': () => moveOn(next),
    'Alt+PageUp': () => moveOn(previous),
  });

  return (
    <section ref={section} className="record" aria-label="Record">
      <header className="toolbar">
        <h3>No. {record.number}</h3>
        <span className="muted spacer clip">{KINDS[record.kind].one}</span>
        <label className="check">
          <input
            type="checkbox"
            checked={record.isReviewed}
            onChange={({ target }) =>
              target.checked && missing[0]
                ? setShowsMissing(true)
                : attempt(save(id, { [REVIEWED]: target.checked ? ['yes'] : [] }))
            }
          />
          Reviewed
        </label>
        <IconButton
          icon={ChevronUp}
          label="Previous record (Alt+Page Up)"
          isDisabled={previous === undefined}
          onPress={() => moveOn(previous)}
        />
        <IconButton
          icon={ChevronDown}
          label="Next record (Alt+Page Down)"
          isDisabled={next === undefined}
          onPress={() => moveOn(next)}
        />
        {record.kind !== 'harvested' && <AddressMenu label="More to do with this record" url={record.url} />}
      </header>
      <RecordForm record={record} template={template} isLeaving={isFinishing || !isCurrent} />
      {showsMissing && missing.length > 0 && (
        <Message kind="problem">
          Fill in {missing.map(({ label }) => label).join(', ')} before you mark the record as reviewed.
        </Message>
      )}
      <footer className="toolbar">
        <span className="muted spacer clip" role="status">
          {draft ? 'Not saved yet' : 'Saved'}
        </span>
        {draft && (
          <button type="button" className="link" onClick={() => discard(id)}>
            Discard
          </button>
        )}
        <Button isDisabled={!draft} aria-keyshortcuts="Control+S" onPress={() => attempt(save(id))}>
          Save
        </Button>
        <Button isPrimary icon={Check} aria-keyshortcuts="Control+Enter" onPress={() => attempt(finish())}>
          Done, next <kbd aria-hidden>Ctrl+↵</kbd>
        </Button>
      </footer>
    </section>
  );
}
