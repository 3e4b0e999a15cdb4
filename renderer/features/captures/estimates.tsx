import type { SeedResult } from '../../../shared/api/crawls.ts';
import { describeEstimate, formatBytes, formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';

const SHOWN = 50;

/** What a full capture would take, by a test: in all, and then the largest seeds. */
export function Estimates({ seeds }: { seeds: SeedResult[] }) {
  const all = seeds
    .flatMap(({ url, estimate }) => (estimate ? [{ url, ...estimate }] : []))
    .sort((one, other) => other.bytes - one.bytes);
  const lines = all.slice(0, SHOWN).map((estimate) => (
    <p key={estimate.url}>
      <strong>{readableUrl(estimate.url)}</strong> in full: {describeEstimate(estimate)}
    </p>
  ));
  if (all.length <= 1) return lines;

  // Sites are captured side by side, so their times do not add up.
  const total = (figure: 'pages' | 'bytes') => all.reduce((sum, estimate) => sum + estimate[figure], 0);
  return (
    <details>
      <summary>
        <strong>{formatCount(all.length, 'seed')}</strong> in full:{' '}
        {all.some(({ isAtLeast }) => isAtLeast) && 'at least '}
        {formatCount(total('pages'), 'page')} and {formatBytes(total('bytes'))}
      </summary>
      {lines}
      {all.length > SHOWN && <p className="muted">And {formatCount(all.length - SHOWN, 'smaller seed')}.</p>}
    </details>
  );
}
