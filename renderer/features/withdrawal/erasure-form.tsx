import './withdrawal.css';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { ErasurePreview, ErasureTarget } from '../../../shared/api/erasure.ts';
import { messageOf } from '../../../shared/problem.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { clearNotices, notify } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message, ProgressBar } from '../../ui/feedback.tsx';
import { showErasure } from './actions.ts';
import { usePreview } from './use-preview.ts';

const previewAll = (targets: ErasureTarget[]) => api.call('erasure.preview', { targets });

function Addresses({ label, urls, total }: { label: string; urls: string[]; total: number }) {
  if (urls.length === 0) return null;
  return (
    <ul className="scroll-box erased-addresses" aria-label={label} tabIndex={0}>
      {[...new Set(urls)].map((url) => (
        <li key={url} className="clip" title={url}>
          {readableUrl(url)}
        </li>
      ))}
      {total > urls.length && <li className="muted">These are the first of {formatCount(total, 'version')}.</li>}
    </ul>
  );
}

function Preview({ previews }: { previews: ErasurePreview[] }) {
  const sum = (count: (preview: ErasurePreview) => number) => previews.reduce((all, one) => all + count(one), 0);
  const [versions, pages] = [sum((one) => one.versions), sum((one) => one.pages)];
  const [shared, revisits] = [sum(({ stays }) => stays.versions), sum(({ stays }) => stays.revisits)];
  const seeds = [...new Set(previews.flatMap(({ stays }) => stays.seeds))].map(readableUrl);
  const records = sum((one) => one.records);
  return (
    <>
      <p>
        <strong>What goes: </strong>
        {formatCount(versions, 'version')} ({formatCount(pages, 'page')}), with thumbnails and texts
        {records > 0 && `, and ${formatCount(records, 'catalog record')}`}. That frees{' '}
        {formatBytes(sum((one) => Math.max(0, one.bytes)))}.
      </p>
      <Addresses label="What goes" urls={previews.flatMap(({ sample }) => sample)} total={versions} />
      {shared + revisits > 0 && (
        <p>
          <strong>What stays: </strong>
          {shared > 0 && `${formatCount(shared, 'version')} that other seeds need (${seeds.join(', ')}). `}
          {revisits > 0 && `${formatCount(revisits, 'version')} with the same content in other captures.`}
        </p>
      )}
      <Addresses label="What stays" urls={previews.flatMap(({ stays }) => stays.sample)} total={shared} />
    </>
  );
}

interface Props {
  title: string;
  /** This is undefined while the user is still choosing. */
  targets: ErasureTarget[] | undefined;
  /** A takedown has its reason already. */
  reason?: string;
  /** Returns how many versions it has erased. */
  erase: (reason: string) => Promise<number>;
  onClose: () => void;
  onBack?: () => void;
  children?: ReactNode;
}

/** Shows what an erasure takes and leaves, and wants a reason and a tick before it erases. */
export function ErasureForm({ title, targets, reason: given, erase, onClose, onBack, children }: Props) {
  const { value: previews, error } = usePreview('erasure.preview', targets, previewAll);
  const [reason, setReason] = useState(given ?? '');
  const [confirmed, setConfirmed] = useState<ErasurePreview[]>();
  const [isErasing, setErasing] = useState(false);
  const [failure, setFailure] = useState<string>();
  const isConfirmed = previews !== undefined && confirmed === previews;

  async function submit(event: FormEvent) {
    event.preventDefault();
    setErasing(true);
    setFailure(undefined);
    try {
      const erased = await erase(reason);
      // An earlier notice may offer an Undo for what is now gone.
      clearNotices();
      notify({ message: `Erased ${formatCount(erased, 'version')} for good.`, isProblem: false });
      onClose();
    } catch (thrown) {
      setFailure(messageOf(thrown));
    }
    setErasing(false);
    await showErasure();
  }

  return (
    <Dialog title={title} onClose={() => isErasing || onClose()}>
      <form onSubmit={(event) => void submit(event)}>
        {children}
        {error && <Message kind="problem">{error}</Message>}
        {previews && <Preview previews={previews} />}
        {targets && !previews && !error && <p className="muted">Finding what would be erased…</p>}
        {given === undefined && (
          <label className="field">
            Why, for the register
            <input
              required
              pattern=".*\S.*"
              maxLength={2000}
              value={reason}
              onChange={({ target }) => setReason(target.value)}
            />
          </label>
        )}
        <Message kind="warning">Backups and earlier exports are not touched, and may still hold it.</Message>
        <label className="check">
          <input
            type="checkbox"
            disabled={!previews || isErasing}
            checked={isConfirmed}
            onChange={({ target }) => setConfirmed(target.checked ? previews : undefined)}
          />
          I understand that this cannot be undone
        </label>
        {failure && <Message kind="problem">{failure}</Message>}
        {isErasing && <ProgressBar share={undefined} />}
        <footer>
          <Button isDisabled={isErasing} onPress={onBack ?? onClose}>
            {onBack ? 'Back' : 'Cancel'}
          </Button>
          <Button isDestructive type="submit" isDisabled={!isConfirmed || isErasing}>
            {isErasing ? 'Erasing…' : 'Erase for good'}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
