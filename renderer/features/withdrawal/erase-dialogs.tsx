import { useState } from 'react';
import type { ErasureTarget } from '../../../shared/api/erasure.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { formatMoment } from '../../ui/format.ts';
import { showErasure } from './actions.ts';
import { AddressFields, useAddress } from './address-fields.tsx';
import { ErasureForm } from './erasure-form.tsx';

function erasing(target: ErasureTarget | undefined) {
  return {
    targets: target && [target],
    erase: async (reason: string) => (target ? (await api.call('erasure.run', { target, reason })).versions : 0),
  };
}

interface SeedProps {
  /** The user chooses one of these. */
  seeds: string[];
  /** Without it, all captures of the seed go, and its row too. */
  crawl?: string;
  onClose: () => void;
}

export function EraseSeedDialog({ seeds, crawl, onClose }: SeedProps) {
  const [seed, setSeed] = useState(seeds.length === 1 ? seeds[0] : undefined);
  const startedAt = useApp((state) => state.crawls.find(({ id }) => id === crawl)?.startedAt);
  const what = crawl ? `The capture${startedAt ? ` of ${formatMoment(startedAt)}` : ''}` : 'Every capture';
  return (
    <ErasureForm
      title={crawl ? 'Erase this capture for good?' : 'Erase this seed for good?'}
      {...erasing(seed ? { seed, crawl } : undefined)}
      onClose={onClose}
    >
      {seeds.length > 1 && (
        <label className="field">
          Of which seed
          <select value={seed ?? ''} onChange={({ target }) => setSeed(target.value)}>
            <option value="" hidden>
              Choose a seed…
            </option>
            {seeds.map((url) => (
              <option key={url} value={url}>
                {readableUrl(url)}
              </option>
            ))}
          </select>
        </label>
      )}
      {seed && (
        <p>
          {what} of <strong>{readableUrl(seed)}</strong> will be erased{!crawl && ', and its row in Seeds removed'}.
        </p>
      )}
    </ErasureForm>
  );
}

export function EraseAddressDialog({ url, onClose }: { url: string; onClose: () => void }) {
  const { typed, setTyped, target } = useAddress(url);
  return (
    <ErasureForm title="Erase an address or folder for good?" {...erasing(target)} onClose={onClose}>
      <AddressFields given={url} typed={typed} onChange={setTyped} />
      <p className="muted">Without dates, every version goes. Later captures of it are hidden.</p>
    </ErasureForm>
  );
}

export function DiscardTestDialog({ crawl, onClose }: { crawl: string; onClose: () => void }) {
  function discard() {
    onClose();
    attempt(api.call('crawls.judgeTest', { id: crawl, keep: false }).then(showErasure));
  }
  return (
    <Dialog title="Discard this test?" isDismissable onClose={onClose}>
      <p>The pages of this test are erased for good. Its seeds and their settings stay.</p>
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button isDestructive onPress={discard}>
          Discard the test
        </Button>
      </footer>
    </Dialog>
  );
}
