import { Check, ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { REVIEWED, normalizeValues } from '../../../../shared/metadata/elements.ts';
import type { Template } from '../../../../shared/metadata/template.ts';
import { attempt, notify } from '../../../app/notices.tsx';
import { useKeys } from '../../../app/use-keys.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { AddressMenu } from '../../withdrawal/address-menu.tsx';
import { openRecord, useCatalog } from '../state.ts';
import { KINDS } from '../words.ts';
import { discard, isReviewedIn, save, textsIn, type, useDrafts } from './draft.ts';
import { KeyStop } from './key-stop.tsx';
import { RecordForm } from './record-form.tsx';

interface Props {
  record: FullRecord;
  template: Template;
  /** While the template has a fault, nothing can be reviewed. */
  fault?: string;
  /** The neighbouring records' numbers are absent at the ends of the queue. */
  next?: number;
  previous?: number;
}

export function RecordEditor({ record, template, fault, next, previous }: Props) {
  const { id } = record;
  const section = useRef<HTMLElement>(null);
  const draft = useDrafts((drafts) => drafts[id]);
  /** Each refusal of a review is a new object, so that its message takes the focus again. */
  const [refusal, setRefusal] = useState<object>();
  const focusAt = useCatalog((state) => state.focusAt);
  /** The next record opens at the element that last had the focus, wherever the focus is by then. */
  const lastElement = useRef(focusAt);
  const missingIn = (typed: typeof draft) =>
    template.elements.filter(
      ({ name, isMandatory }) => isMandatory && normalizeValues(textsIn(record, typed, name)).length === 0,
    );
  const missing = missingIn(draft);

  // Going on to another record or screen saves this one. The draft stays if that fails.
  useEffect(() => () => attempt(save(id)), [id]);
  useEffect(() => void (focusAt && useCatalog.setState({ focusAt: undefined })), [focusAt]);

  /** The other record is drawn before the next key is handled, so that key goes into it. */
  function moveOn(number: number | undefined) {
    if (number !== undefined) flushSync(() => openRecord(number, lastElement.current));
  }

  /** Returns false, and shows why, if the record cannot be marked. The engine saves it in the background. */
  function mark(isReviewed: boolean): boolean {
    const isRefused = isReviewed && (fault !== undefined || missingIn(useDrafts.getState()[id]).length > 0);
    flushSync(() => setRefusal(isRefused ? {} : undefined));
    if (isRefused) return false;
    type(record, REVIEWED, isReviewed ? ['yes'] : []);
    attempt(save(id));
    return true;
  }

  function finish() {
    if (!mark(true)) return;
    if (next !== undefined) return moveOn(next);
    // What is typed next was meant for another record.
    (document.activeElement as HTMLElement | null)?.blur();
    notify({ message: 'That was the last record in this list.', isProblem: false });
  }

  function goToMissing() {
    const element = missing[0]?.name ?? lastElement.current;
    section.current?.querySelector<HTMLElement>(`[data-element="${element}"]`)?.focus();
  }

  useKeys({
    'Ctrl+S': () => attempt(save(id)),
    'Ctrl+Enter': finish,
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
            checked={isReviewedIn(record, draft)}
            onChange={({ target }) => mark(target.checked)}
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
      <RecordForm
        record={record}
        template={template}
        focusAt={focusAt}
        onFocus={(element) => (lastElement.current = element)}
      />
      {refusal && (fault || missing.length > 0) && (
        <KeyStop label="Not reviewed" className="refusal" focusOn={refusal} onEscape={goToMissing}>
          <Message kind="problem">
            {fault
              ? 'No record can be reviewed until the template is mended.'
              : `Fill in ${missing.map(({ label }) => label).join(', ')} before you mark the record as reviewed.`}{' '}
            Press <kbd>Esc</kbd> to go on.
          </Message>
        </KeyStop>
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
        <Button isPrimary icon={Check} aria-keyshortcuts="Control+Enter" onPress={finish}>
          Done, next <kbd aria-hidden>Ctrl+↵</kbd>
        </Button>
      </footer>
    </section>
  );
}
