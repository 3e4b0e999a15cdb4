import { Clock } from 'lucide-react';
import { formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';

/** Lists the captures that start when the running one has ended. */
export function WaitingCaptures() {
  const waiting = useApp((state) => state.waiting);
  return waiting.map(({ id, kind, seeds }) => (
    <div key={id} className="banner" role="status">
      <Clock />
      <p className="spacer">
        {kind === 'test' ? 'A test' : 'A capture'} of{' '}
        {seeds.length === 1 ? readableUrl(seeds[0] ?? '') : formatCount(seeds.length, 'seed')} is waiting for its turn.
      </p>
      <Button onPress={() => attempt(api.call('crawls.dequeue', { id }))}>Remove</Button>
    </div>
  ));
}
