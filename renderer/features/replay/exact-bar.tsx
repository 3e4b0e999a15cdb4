import './exact-bar.css';
import { ArrowLeft, ArrowRight, Camera, Circle, Lock, Square } from 'lucide-react';
import { useEffect, useState } from 'react';
import { BAR_HEIGHT, type BarCommand, type BarState, MAX_BAR_HEIGHT } from '../../../shared/api/exact.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { formatMoment } from '../../ui/format.ts';
import { AddressBar } from './address-bar.tsx';

interface Props {
  state: BarState;
  send: (command: BarCommand) => Promise<void>;
}

function DateChoice({ state: { capturedAt, versions }, send }: Props) {
  if (!capturedAt) return <span className="badge failed">Not captured</span>;
  return (
    <select
      aria-label="Date of capture"
      value={capturedAt}
      onChange={({ target }) => void send({ type: 'date', timestamp: target.value })}
    >
      {[...new Set([...versions, capturedAt])].sort().map((timestamp) => (
        <option key={timestamp} value={timestamp}>
          {formatMoment(timestamp)}
        </option>
      ))}
    </select>
  );
}

function describeMode({ recording, recorded }: BarState): string {
  if (recording === 'off') return 'From the archive alone';
  return `${recording === 'on' ? 'Recording from the live site' : 'Finishing'}: ${recorded} kept`;
}

export function ExactBar({ state, send }: Props) {
  const { url, capturedAt, lacks, pending, recording, notice } = state;
  const [wantsList, setWantsList] = useState(false);
  const [isTaking, setTaking] = useState(false);
  const isRecording = recording !== 'off';
  const hasList = wantsList && lacks.length + pending.length > 0;
  const height = hasList ? MAX_BAR_HEIGHT : BAR_HEIGHT;
  useEffect(() => void send({ type: 'resize', height }), [send, height]);

  function takeSnapshot(): void {
    setTaking(true);
    void send({ type: 'snapshot' }).finally(() => setTaking(false));
  }

  const counts = [
    ...(pending.length > 0 ? [`${pending.length} pending`] : []),
    ...(lacks.length > 0 ? [`Lacks ${formatCount(lacks.length, 'address', 'addresses')}`] : []),
  ];
  return (
    <main className={isRecording ? 'exact-bar recording' : 'exact-bar'} style={{ height }} aria-label="Exact replay">
      <div className="row">
        <IconButton
          icon={ArrowLeft}
          label="Back"
          isDisabled={!state.canGoBack}
          onPress={() => void send({ type: 'step', by: -1 })}
        />
        <IconButton
          icon={ArrowRight}
          label="Forward"
          isDisabled={!state.canGoForward}
          onPress={() => void send({ type: 'step', by: 1 })}
        />
        <AddressBar url={url} finder={undefined} onGo={(address) => void send({ type: 'go', url: address })} />
        {url && <DateChoice state={state} send={send} />}
        <Button icon={Camera} isDisabled={!capturedAt} isPending={isTaking} onPress={takeSnapshot}>
          Snapshot
        </Button>
        <Button
          icon={isRecording ? Square : Circle}
          isPending={recording === 'finishing'}
          onPress={() => void send({ type: 'record', isOn: !isRecording })}
        >
          {isRecording ? 'Stop recording' : 'Record'}
        </Button>
      </div>
      <div className="row exact-status">
        <strong>{describeMode(state)}</strong>
        {state.isRestricted && (
          <span className="row" title="This window has been logged in, so all that is kept of it is restricted.">
            <Lock /> Restricted
          </span>
        )}
        {counts.length > 0 ? (
          <button type="button" className="link" aria-expanded={hasList} onClick={() => setWantsList(!hasList)}>
            {counts.join(' · ')}
          </button>
        ) : (
          capturedAt && <span>{isRecording ? 'Nothing is pending' : 'Lacks nothing so far'}</span>
        )}
        <span
          className={notice?.isProblem ? 'outcome clip problem' : 'outcome clip'}
          role="status"
          title={notice?.message}
        >
          {notice?.message}
        </span>
      </div>
      {hasList && (
        <ul aria-label="What is pending or lacking" tabIndex={0}>
          {[...pending, ...lacks].map((address, at) => (
            <li key={at} className="row">
              <span className="badge">{at < pending.length ? 'Pending' : 'Lacking'}</span>
              <span className="clip" title={address}>
                {address}
              </span>
            </li>
          ))}
        </ul>
      )}
    </main>
  );
}
