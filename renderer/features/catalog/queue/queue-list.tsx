import { Check, ChevronDown, ChevronRight, CircleAlert, Lightbulb, Lock, Pencil } from 'lucide-react';
import type { SiteGroup } from '../../../../shared/api/catalog.ts';
import type { Hit } from '../../../../shared/api/search.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { useEngine } from '../../../app/queries.ts';
import { useVisibleRange } from '../../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../../ui/virtual-grid.tsx';
import { isReviewedIn, useDrafts } from '../record/draft.ts';
import { useCatalog } from '../state.ts';
import { KINDS } from '../words.ts';
import { type QueueRow, setUnfolded } from './use-queue.ts';

const ROW_HEIGHT = 44;

function toggle(number: number): void {
  const ticked = new Set(useCatalog.getState().ticked);
  if (!ticked.delete(number)) ticked.add(number);
  useCatalog.setState({ ticked });
}

/** Ticks the records from the nearest ticked one above, or else from the top, down to this one. */
function tickDownTo(number: number, order: number[]): void {
  const { ticked } = useCatalog.getState();
  const at = order.indexOf(number);
  const from = order.slice(0, at).findLastIndex((other) => ticked.has(other)) + 1;
  useCatalog.setState({ ticked: new Set([...ticked, ...order.slice(from, at + 1)]) });
}

/** Folding a site closes the record under it that is open. */
function fold({ seed, site, numbers }: SiteGroup, isUnfolded: boolean): void {
  const { current } = useCatalog.getState();
  if (!isUnfolded && numbers.includes(current ?? 0)) useCatalog.setState({ current: site ?? undefined });
  setUnfolded(seed, isUnfolded);
}

function Marks({ hit, mandatory, isSuggested }: { hit: Hit; mandatory: string[]; isSuggested: boolean }) {
  const draft = useDrafts((drafts) => drafts[hit.id]);
  return (
    <>
      {draft && <Pencil aria-label="Not saved yet" />}
      {hit.isRestricted && <Lock aria-label="Restricted" />}
      {isSuggested && <Lightbulb className="suggested" aria-label="Has suggestions" />}
      {mandatory.some((name) => !hit.elements[name]) && (
        <CircleAlert className="danger" aria-label="A mandatory element is missing" />
      )}
      {isReviewedIn(hit, draft) && <Check className="accent" aria-label="Reviewed" />}
    </>
  );
}

function Folder({ group, isUnfolded }: { group: SiteGroup; isUnfolded: boolean }) {
  const Icon = isUnfolded ? ChevronDown : ChevronRight;
  return (
    <span
      className="queue-folder"
      title={isUnfolded ? 'Hide its records (←)' : 'Show its records (→)'}
      onClick={(event) => {
        event.stopPropagation();
        fold(group, !isUnfolded);
      }}
    >
      <Icon aria-label={isUnfolded ? 'Unfolded' : 'Folded'} />
      {group.site !== null && group.numbers.length.toLocaleString('en')}
    </span>
  );
}

interface RowProps {
  row: QueueRow;
  hit: Hit | undefined;
  mandatory: string[];
  isSuggested: boolean;
  isTicked: boolean;
  onTick: (withShift: boolean) => void;
}

function Row({ row: { group, number, isUnfolded }, hit, isTicked, onTick, ...marks }: RowProps) {
  const isSite = isUnfolded !== undefined;
  const name = group.title === group.seed ? readableUrl(group.seed) : group.title;
  const title = isSite ? name || 'Your own files' : hit?.title;
  const kind = hit && KINDS[hit.kind];
  const count = group.numbers.length;
  const facts = number === null ? [formatCount(count, 'record')] : [`No. ${number}`, kind?.one.toLowerCase()];
  return (
    <div className={isSite ? 'queue-row site' : 'queue-row'} title={`${title ?? ''}\n${hit?.url ?? group.seed}`}>
      {number !== null && (
        <span
          className={isTicked ? 'queue-tick on' : 'queue-tick'}
          title="Tick this record (Space). With Shift, all from the tick above."
          onClick={(event) => {
            event.stopPropagation();
            onTick(event.shiftKey);
          }}
        >
          {isTicked && <Check aria-label="Ticked" />}
        </span>
      )}
      <span className="queue-title clip">{title}</span>
      <span className="queue-facts muted row">
        {kind && !isSite && <kind.icon />}
        <span className="spacer clip">{facts.filter(Boolean).join(', ')}</span>
        {hit && <Marks hit={hit} {...marks} />}
      </span>
      {isSite && count > 0 && <Folder group={group} isUnfolded={isUnfolded} />}
    </div>
  );
}

interface Props {
  rows: QueueRow[];
  order: number[];
  suggested: number[];
  mandatory: string[];
}

export function QueueList({ rows, order, suggested, mandatory }: Props) {
  const { current, ticked } = useCatalog();
  const { offset, limit, onVisible } = useVisibleRange();
  const numbers = rows.slice(offset, offset + limit).flatMap(({ number }) => number ?? []);
  const { value: hits } = useEngine('search.hits', { numbers });
  const currentAt = rows.findIndex(({ number }) => number === current);

  function tick(at: number, withShift: boolean) {
    const number = rows[at]?.number;
    if (number && withShift) tickDownTo(number, order);
    else if (number) toggle(number);
  }

  function choose(at: number) {
    const row = rows[at];
    if (row?.number) useCatalog.setState({ current: row.number });
    else if (row) fold(row.group, !row.isUnfolded);
  }

  function onSideways(at: number, isRight: boolean) {
    const row = rows[at];
    if (row) fold(row.group, isRight);
  }

  return (
    <VirtualGrid
      label="Records"
      count={rows.length}
      rowHeight={() => ROW_HEIGHT}
      reveal={currentAt}
      onVisible={onVisible}
      isChosen={(at) => at === currentAt}
      onChoose={choose}
      onSpace={tick}
      onSideways={onSideways}
    >
      {(at) => {
        const row = rows[at];
        return (
          row && (
            <Row
              row={row}
              hit={hits?.find(({ number }) => number === row.number)}
              mandatory={mandatory}
              isSuggested={suggested.includes(row.number ?? 0)}
              isTicked={ticked.has(row.number ?? 0)}
              onTick={(withShift) => tick(at, withShift)}
            />
          )
        );
      }}
    </VirtualGrid>
  );
}
