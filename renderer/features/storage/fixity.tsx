import '../../ui/listing.css';
import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import type { FixityCheck } from '../../../shared/api/fixity.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { promptForOperator } from '../../app/operator-prompt.ts';
import { useEngine } from '../../app/queries.ts';
import { useScreenCommands } from '../../app/screen-commands.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';
import { LossNotice } from './losses.tsx';

const verdictOf = (damaged: string[]) =>
  damaged.length > 0 ? `${formatCount(damaged.length, 'file')} damaged` : 'All whole';

function CheckRow({ at, author, warcs, records, bytes, damaged }: FixityCheck) {
  return (
    <tr>
      <td>{formatMoment(at)}</td>
      <td>{author}</td>
      <td>
        {formatCount(records, 'record')} in {formatCount(warcs, 'WARC file')}, {formatBytes(bytes)}
      </td>
      <td>
        {damaged.length === 0 ? (
          <span className="badge complete">{verdictOf(damaged)}</span>
        ) : (
          <details>
            <summary className="danger">{verdictOf(damaged)}</summary>
            {damaged.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </details>
        )}
      </td>
    </tr>
  );
}

export function Fixity() {
  const { value: history, error } = useEngine('fixity.history');
  const [isAsked, setAsked] = useState(false);
  const isChecking = isAsked || history?.isChecking === true;
  function check() {
    setAsked(true);
    const checking = api.call('fixity.check').then(({ damaged }) => {
      notify({ message: `Fixity check: ${verdictOf(damaged).toLowerCase()}.`, isProblem: damaged.length > 0 });
    });
    attempt(checking.finally(() => setAsked(false)));
  }
  useScreenCommands({ checkFixity: history && !isChecking && check });
  if (error) return <Message kind="problem">{error}</Message>;
  if (!history) return null;

  const { checks } = history;
  return (
    <>
      <div className="row">
        <Button isPrimary icon={ShieldCheck} isDisabled={isChecking} onPress={check}>
          {isChecking ? 'Checking…' : 'Check now'}
        </Button>
        <button type="button" className="link" onClick={() => attempt(promptForOperator({ again: true }))}>
          Change the name that is noted…
        </button>
      </div>
      <LossNotice key={checks.length} damaged={checks[0]?.damaged ?? []} />
      {checks.length === 0 ? (
        <EmptyState icon={ShieldCheck} title="This archive has not been checked yet">
          <p>Check it now, after each move to another disk, and a few times a year. Every check is listed here.</p>
        </EmptyState>
      ) : (
        <table className="listing" aria-label="Checks">
          <thead>
            <tr>
              <th style={{ width: '22%' }}>Checked</th>
              <th style={{ width: '13%' }}>By</th>
              <th style={{ width: '35%' }}>Read</th>
              <th>Result</th>
            </tr>
          </thead>
          <tbody>
            {checks.map((check) => (
              <CheckRow key={check.at} {...check} />
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
