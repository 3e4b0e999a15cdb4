import '../../ui/listing.css';
import { PackageCheck } from 'lucide-react';
import { useState } from 'react';
import { isDeposit, type LoggedExport, type Undeposited } from '../../../shared/api/export-log.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { useScopeSeeds, useSiteNames } from '../../app/scope.ts';
import { useScreenCommands } from '../../app/screen-commands.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';
import { ExportDialog, useScopeChoice } from '../export/export-dialog.tsx';

const UNDEPOSITED_SHOWN = 200;

function ExportRow({ logged, label }: { logged: LoggedExport; label: string }) {
  const { id, at, author, path, bytes, captures, checksum, identifier } = logged;
  const save = (typed: string) => {
    if (typed.trim() !== identifier) attempt(api.call('exportLog.setIdentifier', { id, identifier: typed }));
  };
  return (
    <tr>
      <td>
        {formatMoment(Date.parse(at))}
        <p className="muted">{author}</p>
      </td>
      <td>
        {label} {isDeposit(logged) && <span className="badge complete">Deposit</span>}
        <p className="muted">
          {formatCount(captures, 'URL')}, {formatBytes(bytes)}
        </p>
      </td>
      <td className="listed-path">
        {path}
        <p className="muted">
          SHA-256 of {checksum.file}: {checksum.sha256}
        </p>
      </td>
      <td>
        <input
          aria-label={`Repository’s identifier of ${path}`}
          defaultValue={identifier}
          maxLength={500}
          onBlur={(event) => save(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
        />
      </td>
    </tr>
  );
}

function UndepositedList({ all }: { all: Undeposited[] }) {
  const nameOf = useSiteNames();
  return (
    <details>
      <summary>Not yet deposited: {formatCount(all.length, 'capture')}</summary>
      <table className="listing" aria-label="Not yet deposited">
        <tbody>
          {all.slice(0, UNDEPOSITED_SHOWN).map(({ crawl, seed, startedAt, isAccepted }) => (
            <tr key={`${crawl} ${seed}`}>
              <td className="clip">{nameOf(seed)}</td>
              <td>{formatMoment(startedAt)}</td>
              <td>{isAccepted ? 'Accepted' : 'Not signed off'}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {all.length > UNDEPOSITED_SHOWN && <p className="muted">The latest {UNDEPOSITED_SHOWN} are shown.</p>}
    </details>
  );
}

export function Deposits() {
  const [isDepositing, setDepositing] = useState(false);
  const seeds = useScopeSeeds();
  const { value: exports, error } = useEngine('exportLog.list', { seeds: seeds && [...seeds] });
  const { value, error: otherError } = useEngine('exportLog.undeposited');
  const undeposited = value?.filter(({ seed }) => seeds?.has(seed) ?? true);
  const scope = useScopeChoice();
  const formats = useEngine('exports.options').value?.formats;
  useScreenCommands({ deposit: undeposited?.some(({ isAccepted }) => isAccepted) && (() => setDepositing(true)) });
  if (error ?? otherError) return <Message kind="problem">{error ?? otherError}</Message>;
  if (!exports || !undeposited) return null;
  const accepted = undeposited.filter(({ isAccepted }) => isAccepted).length;

  return (
    <>
      <div className="row">
        <Button isPrimary icon={PackageCheck} isDisabled={accepted === 0} onPress={() => setDepositing(true)}>
          Deposit what is new…
        </Button>
        <span className="muted">
          {accepted > 0
            ? `${formatCount(accepted, 'accepted capture is', 'accepted captures are')} waiting.`
            : 'No accepted capture is waiting.'}
        </span>
      </div>
      {undeposited.length > 0 && <UndepositedList all={undeposited} />}
      {exports.length === 0 ? (
        <EmptyState
          icon={PackageCheck}
          title={scope ? `Nothing of ${scope.label} has left yet` : 'No captures have left this archive yet'}
        >
          <p>Every bag, WACZ, hand-over and set of WARCs that you export is listed here.</p>
        </EmptyState>
      ) : (
        <table className="listing" aria-label="Exports">
          <thead>
            <tr>
              <th style={{ width: '20%' }}>Exported</th>
              <th style={{ width: '21%' }}>What</th>
              <th>Where</th>
              <th style={{ width: '22%' }}>Repository’s identifier</th>
            </tr>
          </thead>
          <tbody>
            {exports.map((logged) => {
              const label = formats?.find(({ name }) => name === logged.format)?.label ?? logged.format;
              return <ExportRow key={logged.id} logged={logged} label={label} />;
            })}
          </tbody>
        </table>
      )}
      {isDepositing && (
        <ExportDialog
          format="bagit"
          chosen={{
            label: scope ? `${scope.label}: accepted and not yet deposited` : 'Accepted captures not yet deposited',
            choice: { ...scope?.choice, accepted: { undeposited: true } },
          }}
          onClose={() => setDepositing(false)}
        />
      )}
    </>
  );
}
