import { UNATTRIBUTED } from '../../../../shared/api/reports.ts';
import { describeStatus, HOP_WORDS } from '../../../../shared/report/words.ts';
import { useEngine } from '../../../app/queries.ts';
import { Message } from '../../../ui/feedback.tsx';

/** The path by which a line's address was found. */
export function Trail({ id, line }: { id: string; line: number }) {
  const { value, error } = useEngine('reports.trail', { id, line });
  if (error) return <Message kind="problem">{error}</Message>;
  if (!value) return null;
  const { seed, steps } = value;
  const beginning = seed === UNATTRIBUTED ? 'It cannot be traced to a seed.' : `Its seed is ${seed}`;
  return (
    <>
      <h3>How it was found</h3>
      {steps[0]?.hop !== '' && <p className="muted">The steps before these are not known. {beginning}</p>}
      <ol aria-label="How it was found">
        {steps.map(({ url, hop, status, note }, at) => (
          <li key={`${at} ${url}`}>
            <span className="badge">{hop === '' ? 'Seed' : (HOP_WORDS[hop] ?? hop)}</span>
            <span>{url}</span>
            <span className="muted">
              {status === null ? 'Not in the log' : describeStatus(status)}
              {note && ` (${note})`}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
