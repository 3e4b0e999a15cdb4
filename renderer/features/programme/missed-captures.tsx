import { CalendarClock } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../../shared/quantities.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { startCapture } from '../../app/start-capture.ts';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { formatMoment } from '../../ui/format.ts';

/** Offers the repeat captures that fell due while the archive was closed. */
export function MissedCaptures() {
  const missed = useEngine('crawls.missed').value ?? [];
  const [isDismissed, setDismissed] = useState(false);
  // Overview lists what is due by itself.
  const isListed = useApp((state) => state.screen === 'overview');
  if (isDismissed || isListed || missed.length === 0) return null;
  const since = missed.reduce((first, { dueAt }) => Math.min(first, dueAt), Infinity);

  return (
    <div className="banner" role="status">
      <CalendarClock />
      <p className="spacer">
        A repeat capture of {formatCount(missed.length, 'seed')} has been due since {formatMoment(since)}.
      </p>
      <Button
        isPrimary
        onPress={() => attempt(startCapture(missed.map(({ url }) => url)).then(() => setDismissed(true)))}
      >
        Capture now
      </Button>
      <Button onPress={() => setDismissed(true)}>Not now</Button>
    </div>
  );
}
