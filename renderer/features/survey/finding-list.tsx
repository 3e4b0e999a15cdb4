import { useState } from 'react';
import type { Finding } from '../../../shared/api/survey.ts';
import { readableUrl } from '../../../shared/url/readable.ts';

const MAX_SHOWN = 500;

const GROUPS: { words: string; holds: (finding: Finding) => boolean }[] = [
  { words: 'in all', holds: () => true },
  { words: 'reachable', holds: ({ outcome }) => outcome === 'reachable' },
  { words: 'redirected', holds: ({ outcome }) => outcome === 'redirected' },
  { words: 'blocked', holds: ({ outcome }) => outcome === 'blocked' },
  { words: 'failed', holds: ({ outcome }) => outcome === 'failed' },
  { words: 'with likely problems', holds: ({ problems }) => problems !== '' },
];
const TONES = { reachable: 'accent', redirected: undefined, blocked: 'danger', failed: 'danger' };

const WORST_FIRST: Finding['outcome'][] = ['failed', 'blocked', 'redirected', 'reachable'];

export function FindingList({ findings }: { findings: Finding[] }) {
  const [chosen, setChosen] = useState(0);
  const sorted = WORST_FIRST.flatMap((wanted) => findings.filter(({ outcome }) => outcome === wanted));
  const groups = GROUPS.map(({ words, holds }) => ({ words, members: sorted.filter(holds) }));
  const members = groups[chosen]?.members ?? [];
  return (
    <>
      <div className="row">
        {groups.map((group, at) => (
          <button
            key={group.words}
            type="button"
            className="nav-item"
            aria-current={at === chosen || undefined}
            onClick={() => setChosen(at)}
          >
            {group.members.length.toLocaleString('en')} {group.words}
          </button>
        ))}
      </div>
      <div className="scroll-box scouted" tabIndex={0}>
        <table aria-label="Findings">
          <thead>
            <tr>
              <th>Address</th>
              <th>Finding</th>
              <th className="narrow">Likely problems</th>
            </tr>
          </thead>
          <tbody>
            {members.slice(0, MAX_SHOWN).map(({ url, outcome, finding, problems }) => (
              <tr key={url}>
                <td>{readableUrl(url)}</td>
                <td className={TONES[outcome]}>{finding}</td>
                <td>{problems}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {members.length > MAX_SHOWN && (
          <p className="muted">The first {MAX_SHOWN} are shown. The sheet has them all.</p>
        )}
      </div>
    </>
  );
}
