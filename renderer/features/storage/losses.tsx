import { useEffect, useState } from 'react';
import type { Losses } from '../../../shared/api/fixity.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

const REMEDY = 'Restore from a backup, and check again. The WARC files are in the archive’s folder “warcs”.';

/** Names what the last check found damaged, and the losses that keep content in, which it offers to accept. */
export function LossNotice({ damaged }: { damaged: string[] }) {
  const [losses, setLosses] = useState<Losses>();
  const [isConfirming, setConfirming] = useState(false);
  useEffect(() => attempt(api.call('fixity.losses').then(setLosses)), []);
  if (!losses || (losses.faults.length + damaged.length === 0 && !losses.problem)) return null;

  async function accept(): Promise<void> {
    setConfirming(false);
    const accepted = await api.call('fixity.acceptLosses');
    notify({ message: `${formatCount(accepted.length, 'loss', 'losses')} accepted.`, isProblem: false });
    setLosses(await api.call('fixity.losses'));
  }

  const faults = losses.faults.map((fault) => <p key={fault}>{fault}.</p>);
  return (
    <>
      <Message kind="problem">
        <strong>{losses.problem ?? REMEDY}</strong>
        {Array.from(new Set([...losses.faults, ...damaged]), (line) => (
          <p key={line}>{line}.</p>
        ))}
        {faults.length > 0 && (
          <p>Exports that need a lost file are refused until it is restored, or its loss is accepted.</p>
        )}
        {faults.length > 0 && <Button onPress={() => setConfirming(true)}>Accept the loss…</Button>}
      </Message>
      {isConfirming && (
        <Dialog title="Accept the loss?" onClose={() => setConfirming(false)}>
          {faults}
          <p>
            Whatever a lost journal line or WARC file restricted will then be open, and can be served and exported.
            Restore from a backup instead if you have one. Otherwise, look over the access of your seeds and records
            before you share anything.
          </p>
          <footer>
            <Button onPress={() => setConfirming(false)}>Cancel</Button>
            <Button isPrimary onPress={() => attempt(accept())}>
              Accept the loss
            </Button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
