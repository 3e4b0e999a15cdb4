import type { Memento } from '../../../shared/api/comparisons.ts';
import { describeStatus } from '../../../shared/report/words.ts';
import { useEngine } from '../../app/queries.ts';
import { formatMoment } from '../../ui/format.ts';

interface Props {
  url: string;
  /** The captures with these timestamps are in view. */
  current: (string | null | undefined)[];
  /** This crawl's captures are listed even if they are withdrawn. */
  crawl?: string;
  onChoose: (timestamp: string) => void;
}

function describe({ status, differs, isWithdrawn }: Memento, isFirst: boolean): { words: string; tone: string } {
  if (isWithdrawn) return { words: 'In the trash', tone: 'gone' };
  if (status !== null && status >= 300) return { words: describeStatus(status), tone: 'gone' };
  if (isFirst) return { words: 'First', tone: 'differs' };
  return differs ? { words: 'Differs', tone: 'differs' } : { words: 'Same', tone: 'same' };
}

function reveal(button: HTMLElement | null): void {
  const list = button?.closest('ol');
  if (button && list) list.scrollLeft = button.offsetLeft - list.clientWidth / 2;
}

/** Shows a page's captures, the earliest on the left. */
export function Timeline({ url, current, crawl, onChoose }: Props) {
  const { value: mementos } = useEngine('compare.timeline', { url, crawl });
  return (
    <ol className="timeline" aria-label="Captures of this page">
      {mementos?.length === 0 && <li className="muted">The archive shows no capture of this address.</li>}
      {mementos?.map((memento, at) => {
        const { words, tone } = describe(memento, at === 0);
        const isCurrent = current.includes(memento.timestamp);
        return (
          <li key={`${at} ${memento.timestamp}`} className={tone}>
            <button
              ref={isCurrent ? reveal : undefined}
              type="button"
              aria-current={isCurrent}
              onClick={() => onChoose(memento.timestamp)}
            >
              {formatMoment(memento.timestamp)} <span className="muted">{words}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
