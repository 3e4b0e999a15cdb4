import './eprints.css';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { GHOSTSCRIPT_REMEDY } from '../../../shared/api/eprints.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { reloadRecords, useEngine } from '../../app/queries.ts';
import { useScopeSeeds } from '../../app/scope.ts';
import { useScreenCommands } from '../../app/screen-commands.ts';
import { useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Message } from '../../ui/feedback.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { FunnelCard } from './funnel-card.tsx';
import { SiteList } from './site-list.tsx';
import { type EprintsTab, showTab, startEprintsCrawl, useEprints } from './state.ts';
import { WorkBrowser } from './work-browser.tsx';

const LABELS: Record<EprintsTab, string> = {
  kept: 'Works',
  doubtful: 'To review',
  rejected: 'Rejected',
  sites: 'Sites',
};

export function EprintsScreen() {
  const tab = useEprints((state) => state.tab);
  const [crawl, setCrawl] = useState<string>();
  const scope = useScopeSeeds();
  const { value: overview, error } = useEngine('eprints.overview', { crawl, sites: scope && [...scope] });
  const sites = useEngine('eprints.sites').value?.filter(({ url }) => scope?.has(url) ?? true);
  const isBusy = useRunningCrawl() !== undefined;
  const active = sites?.filter(({ isRetired }) => !isRetired).map(({ url }) => url) ?? [];
  const counts = { ...overview?.works, sites: active.length };
  const cannotStart = isBusy || active.length === 0;
  const start = (isRefresh: boolean) => {
    setCrawl(undefined);
    attempt(startEprintsCrawl(active, isRefresh));
  };
  useScreenCommands({ harvestEprints: sites && !cannotStart && (() => start(false)) });

  return (
    <Tabs className="eprints" selectedKey={tab} onSelectionChange={(key) => key === tab || showTab(key as EprintsTab)}>
      <header className="toolbar">
        <TabList className="tabs" aria-label="Views of the e-prints">
          {Object.entries(LABELS).map(([id, label]) => (
            <Tab key={id} id={id}>
              {label} <span className="muted">{counts[id as EprintsTab]?.toLocaleString('en')}</span>
            </Tab>
          ))}
        </TabList>
        <div className="row">
          <Button isPrimary icon={Play} isDisabled={cannotStart} onPress={() => start(false)}>
            Harvest
          </Button>
          <MoreMenu
            label="More ways to harvest"
            commands={[
              { label: 'Harvest, and fetch known documents again', isDisabled: cannotStart, run: () => start(true) },
            ]}
          />
        </div>
      </header>
      {error && <Message kind="problem">{error}</Message>}
      {overview && sites && <FunnelCard overview={overview} sites={sites} crawl={crawl} onCrawl={setCrawl} />}
      {overview && overview.lackingGhostscript > 0 && (
        <Message kind="warning">
          {formatCount(overview.lackingGhostscript, 'PostScript file waits', 'PostScript files wait')} for review.{' '}
          {GHOSTSCRIPT_REMEDY}{' '}
          <button
            type="button"
            className="link"
            onClick={() => attempt(api.call('eprints.retryPostScript').then(reloadRecords))}
          >
            Read them again
          </button>
        </Message>
      )}
      <TabPanel key={tab} id={tab} className="eprints-panel">
        {sites &&
          (tab === 'sites' ? <SiteList sites={sites} /> : <WorkBrowser verdict={tab} hasSites={sites.length > 0} />)}
      </TabPanel>
    </Tabs>
  );
}
