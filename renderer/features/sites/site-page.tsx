import './sites.css';
import { Globe, Play, Share2 } from 'lucide-react';
import { useState } from 'react';
import type { SiteDetails } from '../../../shared/api/sites.ts';
import { goTo, widenScope } from '../../app/navigation.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { useScopeName } from '../../app/scope.ts';
import { startCapture } from '../../app/start-capture.ts';
import { useApp } from '../../app/store.ts';
import { Thumbnail } from '../../app/thumbnail.tsx';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { ExportDialog } from '../export/export-dialog.tsx';
import { SiteStatusBadge } from '../seeds/status-badge.tsx';
import { SiteHistory } from './site-history.tsx';
import { SitePermission, SiteRecord, SiteSettings } from './site-facts.tsx';

function Picture({ home }: Pick<SiteDetails, 'home'>) {
  if (!home) {
    return (
      <div className="thumbnail placeholder">
        <Globe />
      </div>
    );
  }
  return (
    <button type="button" onClick={() => useApp.setState({ replaying: { url: home.url, timestamp: home.timestamp } })}>
      <Thumbnail page={home} />
      <span className="link">Browse the latest version</span>
    </button>
  );
}

export function SitePage({ url }: { url: string }) {
  const { value: site, error } = useEngine('sites.details', { url });
  const name = useScopeName();
  const [isExporting, setExporting] = useState(false);
  if (error) return <Message kind="problem">{error}</Message>;
  if (site === undefined) return null;
  if (site === null) {
    return (
      <EmptyState icon={Globe} title="This site is no longer in the archive">
        <Button onPress={widenScope}>Go to Overview</Button>
      </EmptyState>
    );
  }

  return (
    <div className="site-page">
      <header className="toolbar">
        <h2 className="clip" dir="auto">
          {name}
        </h2>
        <SiteStatusBadge status={site.status} />
        <span className="spacer" />
        <Button icon={Share2} isDisabled={!site.home} onPress={() => setExporting(true)}>
          Export…
        </Button>
        {site.settings && (
          <Button isPrimary icon={Play} onPress={() => attempt(startCapture([url]))}>
            Capture
          </Button>
        )}
      </header>
      <div className="site-body">
        <div className="row site-address">
          <span className="muted clip" title={site.url}>
            {site.url}
          </span>
          {site.collections.map((collection) => (
            <button key={collection} type="button" className="chip clip" onClick={() => goTo({ collection })}>
              {collection}
            </button>
          ))}
        </div>
        <div className="site-facts">
          <Picture home={site.home} />
          <SiteRecord number={site.record} />
          <SiteSettings site={site} />
          <SitePermission url={site.url} />
        </div>
        <SiteHistory site={site} />
      </div>
      {isExporting && <ExportDialog onClose={() => setExporting(false)} />}
    </div>
  );
}
