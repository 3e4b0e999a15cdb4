import { Check, CircleAlert, Lock } from 'lucide-react';
import type { Hit } from '../../../../shared/api/search.ts';
import { useEngine } from '../../../app/queries.ts';
import { useVisibleRange } from '../../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../../ui/virtual-grid.tsx';
import { useCatalog } from '../state.ts';
import { KINDS } from '../words.ts';

const ROW_HEIGHT = 44;

function toggle(number: number): void {
  const ticked = new Set(useCatalog.getState().ticked);
  if (!ticked.delete(number)) ticked.add(number);
  useCatalog.setState({ ticked });
}

/** Ticks the records from the nearest ticked one above, or else from the top, down to this one. */
function tickDownTo(at: number, numbers: number[]): void {
  const { ticked } = useCatalog.getState();
  const from = numbers.slice(0, at).findLastIndex((number) => ticked.has(number)) + 1;
  useCatalog.setState({ ticked: new Set([...ticked, ...numbers.slice(from, at + 1)]) });
}

interface RowProps {
  hit: Hit;
  mandatory: string[];
  isTicked: boolean;
  onTick: (withShift: boolean) => void;
}

function QueueRow({ hit, mandatory, isTicked, onTick }: RowProps) {
  const { icon: Icon, one } = KINDS[hit.kind];
  return (
    <div className="queue-row" title={`${hit.title}\n${hit.url}`}>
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
      <span className="clip">{hit.title}</span>
      <span className="muted row">
        <Icon />{' '}
        <span className="spacer clip">
          No. {hit.number}, {one.toLowerCase()}
        </span>
        {hit.isRestricted && <Lock aria-label="Restricted" />}
        {mandatory.some((name) => !hit.elements[name]) && (
          <CircleAlert className="danger" aria-label="A mandatory element is missing" />
        )}
        {hit.isReviewed && <Check className="accent" aria-label="Reviewed" />}
      </span>
    </div>
  );
}

export function QueueList({ numbers, mandatory }: { numbers: number[]; mandatory: string[] }) {
  const { current, ticked } = useCatalog();
  const { offset, limit, onVisible } = useVisibleRange();
  const { value: hits } = useEngine('search.hits', { numbers: numbers.slice(offset, offset + limit) });
  const currentAt = numbers.indexOf(current ?? 0);
  const tick = (at: number, withShift: boolean) => (withShift ? tickDownTo(at, numbers) : toggle(numbers[at] ?? 0));
  return (
    <VirtualGrid
      label="Records"
      count={numbers.length}
      rowHeight={() => ROW_HEIGHT}
      reveal={currentAt}
      onVisible={onVisible}
      isChosen={(at) => at === currentAt}
      onChoose={(at) => useCatalog.setState({ current: numbers[at] })}
      onSpace={tick}
    >
      {(at) => {
        const hit = hits?.find(({ number }) => number === numbers[at]);
        return (
          hit && (
            <QueueRow
              hit={hit}
              mandatory={mandatory}
              isTicked={ticked.has(hit.number)}
              onTick={(withShift) => tick(at, withShift)}
            />
          )
        );
      }}
    </VirtualGrid>
  );
}
