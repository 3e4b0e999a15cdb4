import './withdrawal.css';
import { useEffect, useState } from 'react';
import type { ReplayTarget } from '../../../shared/api/replay-frame.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { Message } from '../../ui/feedback.tsx';
import { useLoaded } from '../../ui/queries.ts';

/** Returns the target once the engine is ready to replay it, with its crawl if it is a withdrawn version. */
export function useAnnouncedTarget(target: ReplayTarget): { target: ReplayTarget; crawl: string | null } | undefined {
  useEffect(() => () => attempt(api.call('trash.show', null)), []);
  const { url, timestamp } = target;
  // The pane must open all the same, and then shows what is kept.
  const announce = () => api.call('trash.show', { url, timestamp }).catch(() => null);
  const { value: crawl, isCurrent } = useLoaded('trash.show', { url, timestamp }, announce);
  const [announced, setAnnounced] = useState<{ target: ReplayTarget; crawl: string | null }>();
  if (isCurrent && announced?.target !== target) setAnnounced({ target, crawl: crawl ?? null });
  return announced;
}

/** Says above a replayed page that the public does not get it. */
export function ReplayMark({ shown, isWithdrawn }: { shown: ReplayTarget; isWithdrawn: boolean }) {
  const { url, timestamp } = shown;
  const covers = useEngine('takedowns.covers', { url, timestamp }, { isWanted: timestamp !== '' });
  const isTakenDown = covers.isCurrent && covers.value;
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
