import { useState } from 'react';
import type { LoggedUrl, UrlOrder } from '../../../../shared/api/reports.ts';
import { formatBytes, formatCount } from '../../../../shared/quantities.ts';
import { DIVISIONS, describeStatus, isUnfetched } from '../../../../shared/report/words.ts';
import { useEngine } from '../../../app/queries.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { useVisibleRange } from '../../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../../ui/virtual-grid.tsx';
import type { Behind } from './drill.tsx';
import { Trail } from './trail.tsx';

const ORDERS: Record<UrlOrder, string> = { largest: 'Largest first', slowest: 'Slowest first', logged: 'As logged' };

interface Props {
  id: string;
  behind: Behind;
  /** Given for a capture of the archive's own. */
  onReplay: ((url: LoggedUrl) => void) | undefined;
  onClose: () => void;
}

function UrlRow({ url, status, mime, size, isDuplicate }: LoggedUrl) {
  return (
    <div className="logged-url" title={url}>
      <span className="clip">{url}</span>
      {isDuplicate && <span className="badge">Duplicate</span>}
      {status !== null && isUnfetched(status) ? (
        <span className="clip muted unfetched">{describeStatus(status)}</span>
      ) : (
        <>
          <span className="clip muted">{DIVISIONS.statusCodes.name(String(status))}</span>
          <span className="clip muted">{mime}</span>
          <span className="muted">{formatBytes(size)}</span>
        </>
      )}
    </div>
  );
}

/** The lines behind a number, and how the chosen one was found. */
export function UrlsDialog({ id, behind: { title, selection, ...behind }, onReplay, onClose }: Props) {
  const [order, setOrder] = useState(behind.order ?? 'largest');
  const [text, setText] = useState('');
  const [picked, setPicked] = useState<LoggedUrl>();
  const { offset, limit, onVisible } = useVisibleRange();
  const query = { id, selection: { ...selection, text }, order, offset, limit: Math.min(limit, 1000) };
  const { value, error, input } = useEngine('reports.urls', query);
  const urlAt = (index: number) => value?.urls[index - input.offset];
  const chosen = picked ?? urlAt(0);

  return (
    <Dialog title={title} isWide onClose={onClose}>
      <div className="row">
        <span role="status">{value && `${formatCount(value.total, 'URL')}, ${formatBytes(value.bytes)}`}</span>
        <span className="spacer" />
        <input
          type="search"
          aria-label="Find in the addresses"
          placeholder="Find in the addresses"
          maxLength={500}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setPicked(undefined);
          }}
        />
        <select aria-label="Order" value={order} onChange={({ target }) => setOrder(target.value as UrlOrder)}>
          {Object.entries(ORDERS).map(([key, words]) => (
            <option key={key} value={key}>
              {words}
            </option>
          ))}
        </select>
      </div>
      {error && <Message kind="problem">{error}</Message>}
      <div className="logged-urls">
        <VirtualGrid
          key={`${order} ${text}`}
          label="Addresses"
          count={value?.total ?? 0}
          rowHeight={() => 28}
          onVisible={onVisible}
          onChoose={(index) => setPicked(urlAt(index))}
          isChosen={(index) => chosen !== undefined && urlAt(index)?.line === chosen.line}
        >
          {(index) => {
            const url = urlAt(index);
            return url && <UrlRow {...url} />;
          }}
        </VirtualGrid>
      </div>
      <div className="trail">{chosen && chosen.line !== null && <Trail id={id} line={chosen.line} />}</div>
      <footer>
        {onReplay && (
          <Button isDisabled={(chosen?.status ?? 0) < 200} onPress={() => chosen && onReplay(chosen)}>
            Replay
          </Button>
        )}
        <Button onPress={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
