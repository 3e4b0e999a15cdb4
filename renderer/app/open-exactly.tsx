import { AppWindow } from 'lucide-react';
import { useState } from 'react';
import type { ReplayTarget } from '../../shared/api/replay-frame.ts';
import { IconButton } from '../ui/button.tsx';
import { api } from './api.ts';
import { attempt } from './notices.tsx';

/** Opens a page at its true address, in a window of its own. An empty timestamp means the latest capture. */
export function openExactly({ url, timestamp }: ReplayTarget): Promise<void> {
  return api.call('exact.open', { url, timestamp });
}

export function OpenExactlyButton({ target }: { target: ReplayTarget | undefined }) {
  const [isOpening, setOpening] = useState(false);
  function open(): void {
    if (!target) return;
    setOpening(true);
    attempt(openExactly(target).finally(() => setOpening(false)));
  }
  return <IconButton icon={AppWindow} label="Open exactly" isDisabled={!target || isOpening} onPress={open} />;
}
