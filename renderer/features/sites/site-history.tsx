// Shows a site's captures in time, and what one of them changed.
import '../../ui/listing.css';
import { useState } from 'react';
import type { CrawlKind } from '../../../shared/api/crawls.ts';
import type { SiteCrawl, SiteDetails } from '../../../shared/api/sites.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { goTo } from '../../app/navigation.ts';
import { formatMoment, formatSpan } from '../../ui/format.ts';
import { Comparison } from '../quality/compare/comparison.tsx';
import { SignOffLine } from '../quality/review/sign-off-line.tsx';
import { StatusBadge } from '../seeds/status-badge.tsx';

const KIND_WORDS: Partial<Record<CrawlKind, string>> = { import: 'Imported', test: 'Test', byHand: 'By hand' };
const SHOWN_AT_FIRST = 5;

/** A test or a recording by hand takes a few pages on purpose, and tells little of how the site has changed. */
function isWhole({ kind, pages, status, isWithdrawn }: SiteCrawl): boolean {
  return kind !== 'test' && kind !== 'byHand' && pages > 0 && status !== 'capturing' && !isWithdrawn;
}

function Deposit({ deposit }: Pick<SiteCrawl, 'deposit'>) {
  if (!deposit) return <span className="muted">Not deposited</span>;
  const when = formatMoment(Date.parse(deposit.at));
  return (
    <span title={`${when}\n${deposit.identifier}`}>
      {deposit.isOutdated ? (
        <span className="badge incomplete">Grown since its deposit</span>
      ) : (
        <span className="badge complete">Deposited</span>
      )}{' '}
      {deposit.identifier || when}
    </span>
  );
}

function CrawlCells({ site, crawl, largest }: { site: string; crawl: SiteCrawl; largest: number }) {
  const { id, kind, captured, status, pages, bytes, isWithdrawn, signOff, deposit } = crawl;
  return (
    <>
      <th scope="row">
        <button type="button" className="link" onClick={() => goTo({ capture: id, site })}>
          {formatSpan(captured)}
        </button>
      </th>
      <td className="clip">
        {isWithdrawn && <span className="badge failed">In the trash</span>}
        {!isWithdrawn && kind !== 'import' && <StatusBadge status={status} />}{' '}
        {KIND_WORDS[kind] && <span className="badge">{KIND_WORDS[kind]}</span>}
      </td>
      <td className="clip">
        {formatCount(pages, 'page')}, {formatBytes(bytes)}
        <div className="size-bar" style={{ width: `${(100 * bytes) / largest}%` }} />
      </td>
      <td className="clip">
        {signOff ? (
          <SignOffLine signOff={signOff} />
        ) : (
          <button type="button" className="link" onClick={() => goTo({ capture: id, site, view: 'review' })}>
            Not reviewed
          </button>
        )}
      </td>
      <td className="clip">
        <Deposit deposit={deposit} />
      </td>
    </>
  );
}

export function SiteHistory({ site: { crawls } }: { site: SiteDetails }) {
  const [chosen, setChosen] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  if (crawls.length === 0) return <p className="empty">This site has not been captured yet.</p>;

  const whole = crawls.filter(isWhole);
  const repeats = whole.slice(0, -1);
  const later = repeats.find(({ id }) => id === chosen) ?? repeats[0];
  const earlier = later && whole[whole.indexOf(later) + 1];
  const largest = crawls.reduce((most, { bytes }) => Math.max(most, bytes), 1);
  return (
    <>
      <table className="listing site-crawls" aria-label="Captures of this site">
        <thead>
          <tr>
            {['Captured', 'Result', 'Size', 'Verdict', 'Deposit', 'Changes'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(showsAll ? crawls : crawls.slice(0, SHOWN_AT_FIRST)).map((crawl) => (
            <tr key={crawl.id}>
              <CrawlCells site={crawl.seed} crawl={crawl} largest={largest} />
              <td>
                {repeats.includes(crawl) && (
                  <button
                    type="button"
                    className="chip"
                    aria-label={`Show the changes of ${formatSpan(crawl.captured)}`}
                    aria-pressed={crawl === later}
                    onClick={() => setChosen(crawl.id)}
                  >
                    Show
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {!showsAll && crawls.length > SHOWN_AT_FIRST && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          Show {formatCount(crawls.length - SHOWN_AT_FIRST, 'earlier capture')}
        </button>
      )}
      {later && earlier ? (
        <section className="site-changes" aria-label="Changes">
          <Comparison
            crawls={{ earlier: earlier.id, later: later.id, seeds: [...new Set([earlier.seed, later.seed])] }}
          >
            <h3>Changes since {formatSpan(earlier.captured)}</h3>
          </Comparison>
        </section>
      ) : (
        <p className="muted">After a repeat capture, this page shows what is new, changed and gone.</p>
      )}
    </>
  );
}
