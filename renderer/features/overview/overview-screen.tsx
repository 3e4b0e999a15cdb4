import './overview.css';
import { ChartColumn, Sprout } from 'lucide-react';
import { useState } from 'react';
import type { Activity, Overview } from '../../../shared/api/overview.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { goTo } from '../../app/navigation.ts';
import { useEngine } from '../../app/queries.ts';
import { useScreenCommands } from '../../app/screen-commands.ts';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';
import { GrowthChart } from './growth-chart.tsx';
import { PeriodReportDialog } from './period-report-dialog.tsx';
import { WaitingWork } from './waiting-work.tsx';

interface CareProps {
  label: string;
  last: Overview['fixity'];
  section: 'fixity' | 'backup';
}

function Care({ label, last, section }: CareProps) {
  const faults = last && last.faults > 0 ? `, ${formatCount(last.faults, 'fault')}` : '';
  return (
    <div>
      <dt className="muted">{label}</dt>
      <dd>
        <button type="button" className={faults ? 'link danger' : 'link'} onClick={() => goTo({ section })}>
          {last ? formatMoment(last.at) + faults : 'None yet'}
        </button>
      </dd>
    </div>
  );
}

function Holdings({ overview, onReport }: { overview: Overview; onReport: () => void }) {
  const { sites, captures, bytes, growth, fixity, backup } = overview;
  return (
    <section aria-label="Holdings">
      <div className="row">
        <h3 className="spacer">
          {formatCount(sites, 'site')}, {formatCount(captures, 'capture')}, {formatBytes(bytes)}
        </h3>
        <Button icon={ChartColumn} onPress={onReport}>
          Report for a period…
        </Button>
      </div>
      <GrowthChart growth={growth} />
      <dl className="care">
        <Care label="Last fixity check" last={fixity} section="fixity" />
        <Care label="Last backup" last={backup} section="backup" />
      </dl>
    </section>
  );
}

function ActivityText({ text, site, crawl }: Activity) {
  const place = site ? { site } : crawl && { capture: crawl };
  if (!place) return <span className="clip spacer">{text}</span>;
  return (
    <button type="button" className="link clip spacer" title={text} onClick={() => goTo(place)}>
      {text}
    </button>
  );
}

function LatestChanges({ latest }: { latest: Activity[] }) {
  return (
    <section aria-label="Latest changes">
      <div className="row">
        <h3>Latest changes</h3>
      </div>
      {latest.length === 0 && <p className="muted">Captures, sign-offs and deposits will be listed here.</p>}
      <ul className="activity">
        {latest.map((activity) => (
          <li key={`${activity.at} ${activity.text}`} className="row">
            <ActivityText {...activity} />
            <span className="muted">{formatMoment(activity.at)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function OverviewScreen() {
  const collection = useApp((state) => state.scope.collection);
  const { value: overview, error, isCurrent } = useEngine('overview.get', { collection });
  const [isReporting, setReporting] = useState(false);
  useScreenCommands({ periodReport: () => setReporting(true) });
  if (error) return <Message kind="problem">{error}</Message>;
  if (!overview || !isCurrent) return null;
  if (overview.sites === 0 && overview.bytes === 0) {
    return (
      <EmptyState icon={Sprout} title="No sites yet">
        <p>Add the sites that you want to keep. What is due, failed or waiting for review then shows here.</p>
        <Button isPrimary onPress={() => goTo({ screen: 'seeds' })}>
          Add sites
        </Button>
      </EmptyState>
    );
  }
  return (
    <div className="overview">
      <WaitingWork overview={overview} />
      <div className="overview-columns">
        <Holdings overview={overview} onReport={() => setReporting(true)} />
        <LatestChanges latest={overview.latest} />
      </div>
      {isReporting && <PeriodReportDialog collection={collection} onClose={() => setReporting(false)} />}
    </div>
  );
}
