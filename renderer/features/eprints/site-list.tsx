import { useState } from 'react';
import type { Site } from '../../../shared/api/eprints.ts';
import { repetition } from '../../../shared/api/settings.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { REPEAT_WORDS } from '../../../shared/sheet/words.ts';
import type { Input } from '../../../shared/api/contract.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { reloadRecords } from '../../app/queries.ts';
import { useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { formatMoment } from '../../ui/format.ts';
import { SiteStatusBadge, StatusBadge } from '../seeds/status-badge.tsx';
import { AddSites } from './add-sites.tsx';
import { showTab, startEprintsCrawl } from './state.ts';

const ROWS_SHOWN = 200;

function change(input: Input<'eprints.changeSites'>): void {
  attempt(api.call('eprints.changeSites', input).then(reloadRecords));
}

function SiteRow({ site: { url, isWebSite, isRetired, passedOver, last, wasDown, dueAt, works } }: { site: Site }) {
  return (
    <tr className={isRetired ? 'muted' : undefined}>
      <td className="clip" title={url}>
        {readableUrl(url)} {isWebSite && <span className="badge">Web site</span>}
      </td>
      <td className="clip" title={last?.reason ?? undefined}>
        {isRetired || passedOver ? (
          <SiteStatusBadge status={passedOver ?? 'retired'} />
        ) : (
          last && <StatusBadge status={last.status} />
        )}{' '}
        <span className="muted">
          {last ? (wasDown && last.reason) || formatMoment(last.startedAt) : 'Not harvested yet'}
        </span>
      </td>
      <td className="clip">{dueAt !== null && formatMoment(dueAt)}</td>
      <td>
        {works > 0 && (
          <button type="button" className="link" onClick={() => showTab('kept', { site: url })}>
            {formatCount(works, 'work')}
          </button>
        )}
      </td>
      <td>
        {isWebSite ? (
          <button
            type="button"
            className="link"
            title="Look for papers here no more. The site is still captured."
            onClick={() => change({ urls: [url], findsPapers: false })}
          >
            Leave out
          </button>
        ) : (
          <button type="button" className="link" onClick={() => change({ urls: [url], retired: !isRetired })}>
            {isRetired ? 'Take back' : 'Retire'}
          </button>
        )}
      </td>
    </tr>
  );
}

/** Lists the sites, with those that were down first and the retired ones last. */
export function SiteList({ sites }: { sites: Site[] }) {
  const [filter, setFilter] = useState('');
  const isBusy = useRunningCrawl() !== undefined;
  const down = sites.filter(({ wasDown }) => wasDown).map(({ url }) => url);
  // A web site keeps the schedule that it has under Seeds.
  const harvested = sites.filter(({ isWebSite }) => !isWebSite);
  const repeats = [...new Set(harvested.map(({ repeat }) => repeat))];
  const rank = ({ wasDown, isRetired }: Site) => Number(isRetired) - Number(wasDown);
  const matching = sites.filter(({ url }) => url.toLowerCase().includes(filter.trim().toLowerCase()));

  return (
    <>
      <AddSites repeat={repeats.length === 1 ? repeats[0] : undefined} />
      {sites.length > 0 && (
        <>
          <div className="toolbar">
            <input
              type="search"
              aria-label="Filter sites"
              placeholder="Filter by address"
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
            />
            <span className="spacer" />
            {down.length > 0 && (
              <Button isDisabled={isBusy} onPress={() => attempt(startEprintsCrawl(down))}>
                Try {formatCount(down.length, 'site')} again now
              </Button>
            )}
            <label className="check">
              Repeat the harvest
              <select
                disabled={harvested.length === 0}
                value={repeats.length === 1 ? repeats[0] : ''}
                onChange={({ target }) =>
                  change({ urls: harvested.map(({ url }) => url), repeat: repetition.parse(target.value) })
                }
              >
                {repeats.length !== 1 && <option value="">{repeats.length > 1 ? 'Varies' : 'As under Seeds'}</option>}
                {repetition.options.map((name) => (
                  <option key={name} value={name}>
                    {REPEAT_WORDS[name]}
                  </option>
                ))}
              </select>
            </label>
          </div>
          <div className="scroll-box eprint-sites">
            <table aria-label="Sites">
              <thead>
                <tr>
                  <th>Site</th>
                  <th>Last harvest</th>
                  <th>Next harvest</th>
                  <th>Kept</th>
                  <th aria-label="Actions" />
                </tr>
              </thead>
              <tbody>
                {matching
                  .toSorted((one, other) => rank(one) - rank(other))
                  .slice(0, ROWS_SHOWN)
                  .map((site) => (
                    <SiteRow key={site.url} site={site} />
                  ))}
              </tbody>
            </table>
            {matching.length > ROWS_SHOWN && (
              <p className="muted">
                And {formatCount(matching.length - ROWS_SHOWN, 'more site')}. Filter to find one, or see them all under
                Seeds.
              </p>
            )}
          </div>
        </>
      )}
    </>
  );
}
