import './withdrawal.css';
import { useState } from 'react';
import { formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { goTo } from '../../app/navigation.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { useSiteNames } from '../../app/scope.ts';
import { isRunning, useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { moveToTrash, WHAT_WITHDRAWING_DOES } from './actions.ts';
import { EraseSeedDialog } from './erase-dialogs.tsx';

function TrashDialog({ crawl, seeds, onClose }: { crawl: string; seeds: string[]; onClose: () => void }) {
  const [ticked, setTicked] = useState<string[]>([]);
  const toggle = (seed: string) =>
    setTicked(ticked.includes(seed) ? ticked.filter((one) => one !== seed) : [...ticked, seed]);
  function move() {
    onClose();
    attempt(moveToTrash(crawl, ticked));
  }
  return (
    <Dialog title="Move to trash" onClose={onClose}>
      <p>Tick each seed whose capture is to go. {WHAT_WITHDRAWING_DOES} You can restore it later.</p>
      <div className="scroll-box ticked-list" role="group" aria-label="Seeds">
        {seeds.map((seed) => (
          <label key={seed} className="check">
            <input type="checkbox" checked={ticked.includes(seed)} onChange={() => toggle(seed)} />
            <span className="clip">{readableUrl(seed)}</span>
          </label>
        ))}
      </div>
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button isPrimary isDisabled={ticked.length === 0} onPress={move}>
          Move to trash
        </Button>
      </footer>
    </Dialog>
  );
}

function useSeeds(id: string) {
  const crawl = useApp((state) => state.crawls.find((one) => one.id === id));
  const withdrawn = useEngine('trash.list').value?.filter((item) => item.crawl === id) ?? [];
  const all = crawl?.seeds.map(({ url }) => url) ?? [];
  const gone = new Set(withdrawn.map(({ seed }) => seed));
  return { crawl, all, withdrawn, kept: all.filter((seed) => !gone.has(seed)) };
}

export function CaptureMenu({ crawl: id }: { crawl: string }) {
  const { crawl, all, kept } = useSeeds(id);
  const [dialog, setDialog] = useState<'trash' | 'erase'>();
  if (!crawl || isRunning(crawl) || crawl.kind === 'patch' || all.length === 0) return null;
  const close = () => setDialog(undefined);
  return (
    <>
      <MoreMenu
        label="More to do with this capture"
        commands={[
          {
            label: all.length === 1 ? 'Move to trash' : 'Move to trash…',
            isDisabled: kept.length === 0,
            run: () => (all.length === 1 ? attempt(moveToTrash(id, all)) : setDialog('trash')),
          },
          { label: 'Erase for good…', run: () => setDialog('erase') },
        ]}
      />
      {dialog === 'trash' && <TrashDialog crawl={id} seeds={kept} onClose={close} />}
      {dialog === 'erase' && <EraseSeedDialog crawl={id} seeds={all} onClose={close} />}
    </>
  );
}

/** Says that a crawl is withdrawn, in whole or in part. */
export function WithdrawnNote({ crawl }: { crawl: string }) {
  const { withdrawn, kept } = useSeeds(crawl);
  const nameOf = useSiteNames();
  const [first] = withdrawn;
  if (!first) return null;
  const part = withdrawn.length === 1 ? nameOf(first.seed) : formatCount(withdrawn.length, 'seed');
  const how = withdrawn.every(({ rejected }) => rejected) ? 'was rejected, and is' : 'is';
  return (
    <div className="withdrawn-note">
      <Message kind="warning">
        {kept.length === 0 ? 'This capture' : `The capture of ${part}`} {how} in the trash. Nothing of it is replayed,
        found or exported.{' '}
        <button type="button" className="link" onClick={() => goTo({ section: 'trash' })}>
          Show the trash
        </button>
      </Message>
    </div>
  );
}
