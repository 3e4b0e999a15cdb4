import { Split } from 'lucide-react';
import { useState } from 'react';
import type { Source } from '../../../shared/api/eprints.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { IconButton } from '../../ui/button.tsx';
import { InspectedReplay } from '../catalog/viewer/inspected-replay.tsx';
import { ObjectViewer } from '../catalog/viewer/object-viewer.tsx';
import { announce, showTab } from './state.ts';

const FORMAT_WORDS: Record<string, string> = {
  'application/pdf': 'PDF',
  'application/postscript': 'PostScript',
  'application/x-dvi': 'DVI',
};

function split(url: string): void {
  attempt(announce(api.call('eprints.split', { url }), `${readableUrl(url)} is now a work of its own.`));
}

/** Lists each copy of a work with its site, and shows the chosen copy's pages below. */
export function SourceList({ sources }: { sources: Source[] }) {
  const [chosen, setChosen] = useState<string>();
  const shown = sources.find(({ url }) => url === chosen) ?? sources[0];
  return (
    <>
      <ul className="sources" aria-label="Sources">
        {sources.map(({ url, site, mime, pages }) => (
          <li key={url} className="row" aria-current={url === shown?.url}>
            <div className="spacer">
              <button type="button" className="clip" title={url} onClick={() => setChosen(url)}>
                {readableUrl(url)}
              </button>
              <span className="clip muted">
                {FORMAT_WORDS[mime]}
                {pages ? `, ${formatCount(pages, 'page')}` : ''}, from{' '}
                <button
                  type="button"
                  className="link"
                  title="Works of this site"
                  onClick={() => showTab('kept', { site })}
                >
                  {readableUrl(site)}
                </button>
              </span>
            </div>
            {sources.length > 1 && (
              <IconButton icon={Split} label="Split off as another work" onPress={() => split(url)} />
            )}
          </li>
        ))}
      </ul>
      {shown?.record && (
        <div className="source-pages">
          <ObjectViewer Pane={InspectedReplay} object={shown.record} />
        </div>
      )}
    </>
  );
}
