import './large-view.css';
import { Flag, Globe } from 'lucide-react';
import { useRef, useState } from 'react';
import { MAX_PAGE_NOTE, type PageNote, type Proof } from '../../../../shared/api/quality.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { useApp } from '../../../app/store.ts';
import { useDialogKeys } from '../../../app/use-keys.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { useLoaded } from '../../../ui/queries.ts';
import { PictureSlider } from './picture-slider.tsx';
import { usePageNote } from './use-page-note.ts';

const SLIDER_STEP = 10;

function Faults({ proof: { faults, checkedAt, document } }: { proof: Proof }) {
  if (faults.length === 0)
    return <p className="muted">{checkedAt === null && !document ? 'Not checked' : 'No fault was found.'}</p>;
  return (
    <ul className="proof-faults" aria-label="Faults">
      {faults.map((fault) => (
        <li key={fault} className="badge failed">
          {fault}
        </li>
      ))}
    </ul>
  );
}

function Remarks({ proof, onSave }: { proof: Proof; onSave: (note: PageNote) => void }) {
  const { isFlagged, note, toggleFlag, setNote } = usePageNote(proof, onSave);
  const field = useRef<HTMLTextAreaElement>(null);
  useDialogKeys({ F: toggleFlag, N: () => field.current?.focus() });
  return (
    <aside className="proof-remarks">
      <p className="muted">{readableUrl(proof.url)}</p>
      <Faults proof={proof} />
      <Button icon={Flag} aria-pressed={isFlagged} onPress={toggleFlag}>
        {isFlagged ? 'Flagged' : 'Flag'} <kbd aria-hidden>F</kbd>
      </Button>
      <label className="field">
        <span>
          Note <kbd aria-hidden>N</kbd>
        </span>
        <textarea ref={field} maxLength={MAX_PAGE_NOTE} value={note} onChange={({ target }) => setNote(target.value)} />
      </label>
    </aside>
  );
}

interface Props {
  capture: string;
  seeds: string[] | null;
  /** The view opens on the page at this index of the contact sheet. */
  first: number;
  onClose: (index: number) => void;
}

/** Shows the pages of the contact sheet one at a time, to be flagged and noted. */
export function LargeView({ capture, seeds, first, onClose }: Props) {
  const [index, setIndex] = useState(first);
  const [split, setSplit] = useState(50);
  const body = useRef<HTMLDivElement>(null);
  const saving = useRef<Promise<unknown>>(undefined);
  const { value, error, isCurrent } = useLoaded('largeView', { capture, seeds, index }, async () => {
    await saving.current;
    return api.call('quality.proofs', { capture, seeds, offset: index, limit: 1 });
  });
  const [proof] = value?.proofs ?? [];
  const total = value?.total ?? 0;

  function save(url: string, note: PageNote) {
    const call = api.call('quality.setNote', { capture, url, ...note });
    saving.current = call.catch(() => {});
    attempt(call);
  }

  function go(step: number) {
    // The note's field goes with its page, and the keys are to work on the next.
    body.current?.focus();
    setIndex((at) => Math.max(0, Math.min(total - 1, at + step)));
  }

  function browse() {
    useApp.setState({ replaying: proof });
    onClose(index);
  }

  const slide = (step: number) => setSplit((at) => Math.max(0, Math.min(100, at + step)));
  useDialogKeys({
    ArrowDown: () => go(1),
    ArrowUp: () => go(-1),
    'Ctrl+Enter': () => go(1),
    ArrowLeft: () => slide(-SLIDER_STEP),
    ArrowRight: () => slide(SLIDER_STEP),
  });

  return (
    <Dialog title={proof ? proof.title || readableUrl(proof.url) : 'Large view'} onClose={() => onClose(index)}>
      {error && <Message kind="problem">{error}</Message>}
      <div ref={body} className="large-view" tabIndex={-1}>
        {proof && <PictureSlider {...{ proof, split }} onSplit={setSplit} />}
        {/* While the next page loads, a flag or a note must not go to the last one. */}
        {proof && isCurrent ? (
          <Remarks key={proof.url} proof={proof} onSave={(note) => save(proof.url, note)} />
        ) : (
          proof && <aside className="proof-remarks" />
        )}
        {value && !proof && <p className="muted">There is no page to show.</p>}
      </div>
      <footer>
        <Button isDisabled={index === 0} onPress={() => go(-1)}>
          Previous <kbd aria-hidden>↑</kbd>
        </Button>
        <Button isDisabled={index >= total - 1} onPress={() => go(1)}>
          Next <kbd aria-hidden>↓</kbd>
        </Button>
        <span className="muted spacer place" role="status">
          {total > 0 && `${(index + 1).toLocaleString('en')} of ${total.toLocaleString('en')}`}
        </span>
        <Button icon={Globe} isDisabled={!proof} onPress={browse}>
          Browse it
        </Button>
        <Button isPrimary onPress={() => onClose(index)}>
          Done
        </Button>
      </footer>
    </Dialog>
  );
}
