import './quality.css';
import { ShieldCheck } from 'lucide-react';
import { type ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { useEngine } from '../../app/queries.ts';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';
import { CaptureMenu, WithdrawnNote } from '../withdrawal/capture-menu.tsx';
import { FindingsTab } from './findings/findings-tab.tsx';
import { type QualityTab, ShownCapture, showQuality, useQuality } from './quality-store.ts';
import { ReviewTab } from './review/review-tab.tsx';
import { CompareTab } from './compare/compare-tab.tsx';
import { ReportTab } from './report/report-tab.tsx';

/** Each is given the ID of the chosen capture, or nothing in an archive that has none. */
const TABS: Record<QualityTab, { label: string; show: (capture: string | undefined) => ReactNode }> = {
  findings: { label: 'Findings', show: (id) => (id ? <FindingsTab key={id} capture={id} /> : <NoCapture />) },
  review: { label: 'Review', show: (id) => (id ? <ReviewTab key={id} capture={id} /> : <NoCapture />) },
  report: { label: 'Report', show: (capture) => <ReportTab capture={capture} /> },
  compare: { label: 'Compare', show: (capture) => <CompareTab capture={capture} /> },
};

function NoCapture() {
  return (
    <EmptyState icon={ShieldCheck} title="Nothing to judge yet">
      <p>Capture a seed, and see here whether the capture is good.</p>
      <Button onPress={() => useApp.setState({ screen: 'seeds' })}>Go to Seeds</Button>
    </EmptyState>
  );
}

export function QualityScreen() {
  const { tab, capture: chosen } = useQuality();
  const captures = useEngine('quality.captures').value;
  if (!captures) return null;
  const capture = captures.find(({ id }) => id === chosen) ?? captures[0];

  return (
    <Tabs className="quality" selectedKey={tab} onSelectionChange={(key) => showQuality(key as QualityTab)}>
      <header className="toolbar">
        <h2>Quality</h2>
        <TabList className="tabs" aria-label="Views of the capture">
          {Object.entries(TABS).map(([id, { label }]) => (
            <Tab key={id} id={id}>
              {label}
            </Tab>
          ))}
        </TabList>
        {capture && (
          <select
            aria-label="Which capture"
            value={capture.id}
            onChange={({ target }) => showQuality(tab, target.value)}
          >
            {captures.map(({ id, startedAt, label }) => (
              <option key={id} value={id}>
                {formatMoment(startedAt)}, {label}
              </option>
            ))}
          </select>
        )}
        {capture && <CaptureMenu crawl={capture.id} />}
      </header>
      {capture && <WithdrawnNote crawl={capture.id} />}
      <TabPanel key={tab} id={tab} className="quality-panel">
        <ShownCapture value={capture?.id}>{TABS[tab].show(capture?.id)}</ShownCapture>
      </TabPanel>
    </Tabs>
  );
}
