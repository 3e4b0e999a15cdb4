import { type Candidate, STAGE_WORDS, type Stage } from '../../../shared/api/eprints.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { AddressDialog } from '../../ui/address-dialog.tsx';
import { useVisibleRange } from '../../ui/use-visible-range.ts';
import { showTab } from './state.ts';

interface Props {
  crawl: string;
  stage: Stage;
  count: number;
  onClose: () => void;
}

function detailOf({ stage, reason, via }: Candidate): string {
  const isExplained = stage === 'failed' || stage === 'rejected' || stage === 'doubtful';
  return [STAGE_WORDS[stage], isExplained && reason, via && `found on ${readableUrl(via)}`].filter(Boolean).join(' · ');
}

/** Lists the addresses behind a step of the funnel. Each leads to its work, if it has one. */
export function CandidateList({ crawl, stage, count, onClose }: Props) {
  const { offset, limit, onVisible } = useVisibleRange();
  const { value, input } = useEngine('eprints.candidates', { crawl, stage, offset, limit });

  function rowAt(index: number) {
    const row = value?.[index - input.offset];
    return row && { ...row, detail: detailOf(row) };
  }

  async function showWork(id: number | null | undefined) {
    const work = id ? await api.call('eprints.work', { id }) : null;
    if (!work) return;
    showTab(work.verdict, { chosen: work.id });
    onClose();
  }

  return (
    <AddressDialog
      title={`${count.toLocaleString('en')} ${STAGE_WORDS[stage]}`}
      label="Documents"
      hint="Choose one to see its work."
      count={count}
      rowAt={rowAt}
      onVisible={onVisible}
      onChoose={(index) => attempt(showWork(rowAt(index)?.work))}
      onClose={onClose}
    />
  );
}
