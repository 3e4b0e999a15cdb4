import './captures.css';
import { Images } from 'lucide-react';
import { useEffect } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { CrawlSummary } from '../../../shared/api/crawls.ts';
import { goTo, widenScope } from '../../app/navigation.ts';
import { useScopeSeeds } from '../../app/scope.ts';
import { type CaptureView, useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/feedback.tsx';
import { CompareTab } from '../quality/compare/compare-tab.tsx';
import { FindingsTab } from '../quality/findings/findings-tab.tsx';
import { ReportTab } from '../quality/report/report-tab.tsx';
import { ReviewTab } from '../quality/review/review-tab.tsx';
import { ShownCapture } from '../quality/shown-capture.ts';
import { CaptureMenu, WithdrawnNote } from '../withdrawal/capture-menu.tsx';
import { CaptureChoice, latestOf, useTrashedSeeds } from './capture-choice.tsx';
import { CrawlStatus } from './crawl-status.tsx';
import { PageBrowser } from './page-browser.tsx';
import { WaitingCaptures } from './waiting-captures.tsx';

export const VIEW_LABELS: Record<CaptureView, string> = {
  pages: 'Pages',
  findings: 'Findings',
  review: 'Review',
  report: 'Report',
  compare: 'Compare',
};

function NoCapture() {
  return (
    <EmptyState icon={Images} title="Nothing has been captured yet">
      <p>Capture a seed, and see here its pages and whether the capture is good.</p>
      <Button onPress={() => goTo({ screen: 'seeds' })}>Go to Seeds</Button>
    </EmptyState>
  );
}

function View({ view, crawl }: { view: CaptureView; crawl: CrawlSummary | undefined }) {
  const scope = useScopeSeeds();
  if (view === 'report') return <ReportTab capture={crawl?.id} />;
  if (!crawl) return <NoCapture />;
  const all = crawl.seeds.map(({ url }) => url);
  const inScope = all.filter((url) => scope?.has(url) ?? true);
  const seeds = inScope.length < all.length ? inScope : undefined;
  // A patch is judged with the crawl that it mends.
  const judged = crawl.patchOf ?? crawl.id;
  if (view === 'findings') return <FindingsTab key={judged} capture={judged} />;
  if (view === 'review') return <ReviewTab key={judged} capture={judged} />;
  if (view === 'compare') return <CompareTab capture={judged} seeds={seeds} />;
  return (
    <>
      <CrawlStatus crawl={crawl} only={seeds} />
      <PageBrowser key={crawl.id} crawl={crawl} seeds={seeds} />
    </>
  );
}

export function CapturePage() {
  const all = useApp((state) => state.crawls);
  const chosen = useApp((state) => state.crawls.find(({ id }) => id === state.capture));
  const view = useApp((state) => state.captureView);
  const scope = useScopeSeeds();
  const trashedIn = useTrashedSeeds();
  const crawls = all.filter(({ seeds }) => !scope || seeds.some(({ url }) => scope.has(url)));
  const crawl = chosen ?? latestOf(crawls, trashedIn);
  const isOutOfScope = chosen !== undefined && !crawls.includes(chosen);
  useEffect(() => {
    if (isOutOfScope) widenScope();
  }, [isOutOfScope]);
  const showView = (key: unknown) => key === view || goTo({ capture: crawl?.id ?? null, view: key as CaptureView });

  return (
    <Tabs className="capture-page" selectedKey={view} onSelectionChange={showView}>
      <header className="toolbar">
        <h2>Capture</h2>
        <TabList className="tabs" aria-label="Views of the capture">
          {Object.entries(VIEW_LABELS).map(([id, label]) => (
            <Tab key={id} id={id}>
              {label}
            </Tab>
          ))}
        </TabList>
        {crawl && <CaptureChoice crawls={crawls} shown={crawl.id} onChoose={(capture) => goTo({ capture, view })} />}
        {crawl && !crawl.awaitsVerdict && <CaptureMenu crawl={crawl.id} />}
      </header>
      <WaitingCaptures />
      {crawl && <WithdrawnNote crawl={crawl.id} />}
      <TabPanel key={view} id={view} className="capture-view">
        <ShownCapture value={crawl?.id}>
          <View view={view} crawl={crawl} />
        </ShownCapture>
      </TabPanel>
    </Tabs>
  );
}
