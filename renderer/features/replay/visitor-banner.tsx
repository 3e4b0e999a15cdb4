import './visitor-banner.css';
import { Quote } from 'lucide-react';
import { useState } from 'react';
import type { AboutVersion, ReplayTarget, VisitorConfig } from '../../../shared/api/replay-frame.ts';
import type { CitedVersion } from '../../../shared/cite/cite.ts';
import { accessUrl } from '../../../shared/url/access-address.ts';
import { fromTimestamp } from '../../../shared/url/timestamp.ts';
import { Button } from '../../ui/button.tsx';
import { formatMoment } from '../../ui/format.ts';
import { CiteDialog } from './cite-dialog.tsx';

export type Shown = ReplayTarget & { about?: AboutVersion };

interface Props {
  config: VisitorConfig;
  shown: Shown | undefined;
  onDate: (timestamp: string) => void;
}

function citedVersion(
  { archive, institution, accessAddress }: VisitorConfig,
  { url, timestamp, about }: Shown,
): CitedVersion {
  const time = fromTimestamp(timestamp);
  const linked = { url, time, collection: about?.collection ?? archive };
  const archivedUrl = accessAddress ? accessUrl(accessAddress, linked) : location.href;
  return { title: '', creators: [], ...about, url, time, archive, institution, archivedUrl };
}

function Takedown({ email, contact, title }: VisitorConfig) {
  if (!email) return <span>To have it taken down, ask {contact || title}.</span>;
  const request = `subject=${encodeURIComponent('Takedown request')}&body=${encodeURIComponent(location.href)}`;
  return <a href={`mailto:${encodeURIComponent(email).replace('%40', '@')}?${request}`}>Ask for a takedown</a>;
}

/** Tells a visitor that the page below is an archived copy, and whose. */
export function VisitorBanner({ config, shown, onDate }: Props) {
  const [cited, setCited] = useState<CitedVersion>();
  const { root, title } = config;
  const { record, versions = [] } = shown?.about ?? {};
  const timestamp = shown?.timestamp;
  return (
    <header className="visitor-banner">
      <a href={`${root}index.html`}>
        <strong>{title}</strong>
      </a>
      <h1>{timestamp ? `This is an archived copy, from ${formatMoment(timestamp)}.` : 'This is a web archive.'}</h1>
      {timestamp && versions.length > 1 && (
        <select aria-label="Other dates" value={timestamp} onChange={({ target }) => onDate(target.value)}>
          {[...new Set([...versions, timestamp])].sort().map((one) => (
            <option key={one} value={one}>
              {formatMoment(one)}
            </option>
          ))}
        </select>
      )}
      <Button icon={Quote} isDisabled={!timestamp} onPress={() => shown && setCited(citedVersion(config, shown))}>
        Cite
      </Button>
      {record && <a href={`${root}records/${record.slice(0, 2)}/${record}.html`}>Record</a>}
      <Takedown {...config} />
      {cited && <CiteDialog version={cited} canSave onClose={() => setCited(undefined)} />}
    </header>
  );
}
