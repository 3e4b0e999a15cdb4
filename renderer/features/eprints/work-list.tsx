import type { ListedWork, WorkQuery } from '../../../shared/api/eprints.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { useEngine } from '../../app/queries.ts';
import { useVisibleRange } from '../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../ui/virtual-grid.tsx';

const WORK_HEIGHT = 50;

/** Loads the matching works that are in view.  */
export function useWorks(query: WorkQuery) {
  const { offset, limit, onVisible } = useVisibleRange();
  const { value, input } = useEngine('eprints.works', { ...query, offset, limit });
  return { total: value?.total, workAt: (index: number) => value?.works[index - input.offset], onVisible };
}

interface Props {
  works: ReturnType<typeof useWorks>;
  chosen: number | undefined;
  onChoose: (work: ListedWork, index: number) => void;
}

export function WorkList({ works: { total = 0, workAt, onVisible }, chosen, onChoose }: Props) {
  return (
    <VirtualGrid
      label="Works"
      count={total}
      rowHeight={() => WORK_HEIGHT}
      onVisible={onVisible}
      isChosen={(index) => chosen !== undefined && workAt(index)?.id === chosen}
      onChoose={(index) => {
        const work = workAt(index);
        if (work) onChoose(work, index);
      }}
    >
      {(index) => {
        const work = workAt(index);
        if (!work) return null;
        const sources = work.sourceCount > 1 && formatCount(work.sourceCount, 'source');
        return (
          <div className="two-lines work-row" title={work.title}>
            <strong className="clip">{work.title}</strong>
            <span className="clip muted">
              {[work.authors.join(', '), work.year, sources].filter(Boolean).join(' · ')}
            </span>
          </div>
        );
      }}
    </VirtualGrid>
  );
}
