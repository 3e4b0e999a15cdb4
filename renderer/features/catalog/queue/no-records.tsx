import { BookOpen, SearchX } from 'lucide-react';
import { useApp } from '../../../app/store.ts';
import { Button } from '../../../ui/button.tsx';
import { EmptyState } from '../../../ui/feedback.tsx';
import { EVERYTHING, openQueue, type ReviewFilter, useCatalog } from '../state.ts';
import { isFiltered } from './use-queue.ts';

const NONE_FOUND: Record<ReviewFilter, string> = {
  all: 'No record matches',
  unreviewed: 'Nothing is left to review',
  incomplete: 'No mandatory element is missing',
  suggested: 'No reviewed record has suggestions',
  reviewed: 'Nothing is reviewed yet',
};

export function NoRecords() {
  const { query, review, backlog } = useCatalog();
  const isNarrowed = useApp(({ scope }) => scope.site !== null || scope.collection !== null);
  if (isFiltered(query) || review !== 'all') {
    return (
      <EmptyState icon={SearchX} title={NONE_FOUND[isFiltered(query) ? 'all' : review]}>
        <Button onPress={() => openQueue(EVERYTHING)}>Show all records</Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={BookOpen}
      title={backlog > 0 ? 'Drafting the first records' : `No records ${isNarrowed ? 'here ' : ''}yet`}
    >
      <p>
        Every page, document, picture and recording that you capture gets a record here. You can also drop your own
        files on this screen.
      </p>
      <Button onPress={() => useApp.setState({ screen: 'seeds' })}>Go to Seeds</Button>
    </EmptyState>
  );
}
