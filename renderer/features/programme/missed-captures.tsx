import './missed-captures.css';
import { CalendarClock } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { startCapture } from '../../app/start-capture.ts';
import { useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { formatMoment } from '../../ui/format.ts';
import { useQuery } from '../../ui/use-query.ts';

const loadMissed = () => api.call('crawls.missed');

/** Offers the repeat captures that fell due while the archive was closed. */
export function MissedCaptures() {
  const missed = useQuery(loadMissed).value ?? [];
  const isBusy = useRunningCrawl() !== undefined;
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed || missed.length === 0) return null;
  const since = missed.reduce((first, { dueAt }) => Math.min(first, dueAt), Infinity);

  return (
    <div className="banner" role="status">
      <CalendarClock />
      <p className="spacer">
        A repeat capture of {formatCount(missed.length, 'seed')} has been due since {formatMoment(since)}.
      </p>
      <Button
        isPrimary
        isDisabled={isBusy}
        onPress={() => attempt(startCapture(missed.map(({ url }) => url)).then(() => setDismissed(true)))}
      >
        Capture now
      </Button>
      <Button onPress={() => setDismissed(true)}>Not now</Button>
    </div>
  );
}
