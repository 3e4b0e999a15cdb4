import './withdrawal.css';
import { useCallback, useEffect } from 'react';
import type { ReplayTarget } from '../../../shared/api/replay-frame.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useApp } from '../../app/store.ts';
import { Message } from '../../ui/feedback.tsx';
import { useQuery } from '../../ui/use-query.ts';

/** Returns the target once the engine is ready to replay it, with its crawl if it is a withdrawn version. */
export function useAnnouncedTarget(target: ReplayTarget): { target: ReplayTarget; crawl: string | null } | undefined {
  useEffect(() => () => attempt(api.call('trash.show', null)), []);
  const announce = useCallback(async () => {
    const { url, timestamp } = target;
    // The pane must open all the same, and then shows what is kept.
    return { target, crawl: await api.call('trash.show', { url, timestamp }).catch(() => null) };
  }, [target]);
  return useQuery(announce).value;
}

/** Says above a replayed page that the public does not get it. */
export function ReplayMark({ shown, isWithdrawn }: { shown: ReplayTarget; isWithdrawn: boolean }) {
  const { url, timestamp } = shown;
  const withdrawals = useApp((state) => state.withdrawals);
  const { value: isTakenDown } = useQuery(
    useCallback(
      async () => timestamp !== '' && api.call('takedowns.covers', { url, timestamp }),
      // oxlint-disable-next-line exhaustive-deps -- a takedown is the reason to ask again
      [url, timestamp, withdrawals],
    ),
  );
  if (!isWithdrawn && !isTakenDown) return null;
  return (
    <div className="replay-mark" role="status">
      <Message kind="warning">
        <strong>{isWithdrawn ? 'In the trash.' : 'Taken down.'}</strong> Only this window shows it. It is never served
        or exported.
      </Message>
    </div>
  );
}
