import { Eye, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { TrashItem } from '../../../shared/api/trash.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { useScopeSeeds, useSiteNames } from '../../app/scope.ts';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { formatMoment } from '../../ui/format.ts';
import { restore } from './actions.ts';
import { EraseSeedDialog } from './erase-dialogs.tsx';

function ItemCard({ item, onErase }: { item: TrashItem; onErase: () => void }) {
  const { seed, startedAt, pages, home, rejected, trashed } = item;
  const nameOf = useSiteNames();
  const lookAt = () => home && useApp.setState({ replaying: { url: home.url, timestamp: home.timestamp } });
  return (
    <article className="card" aria-label={`${readableUrl(seed)}, ${formatMoment(startedAt)}`}>
      <div className="row">
        <h3 className="clip" title={seed}>
          {nameOf(seed)}
        </h3>
        {rejected && <span className="badge failed">Rejected</span>}
      </div>
      <div>
        <p>
          Captured {formatMoment(startedAt)}: {formatCount(pages, 'page')}
          {home?.title && `, beginning with “${home.title}”`}
        </p>
        {rejected && (
          <p className="muted">
            Rejected by {rejected.by}, {formatMoment(rejected.at)}
            {rejected.note && `: ${rejected.note}`}
          </p>
        )}
        {trashed && (
          <p className="muted">
            Moved to the trash by {trashed.by}, {formatMoment(trashed.at)}
          </p>
        )}
      </div>
      <div className="row">
        <Button icon={Eye} isDisabled={!home} onPress={lookAt}>
          Look at it
        </Button>
        <Button icon={Undo2} onPress={() => attempt(restore(item))}>
          Restore
        </Button>
        <Button icon={Trash2} onPress={onErase}>
          Erase…
        </Button>
      </div>
    </article>
  );
}

export function TrashList() {
  const { value, error } = useEngine('trash.list');
  const seeds = useScopeSeeds();
  const items = value?.filter(({ seed }) => seeds?.has(seed) ?? true);
  const [erasing, setErasing] = useState<TrashItem>();
  return (
    <>
      {error && <Message kind="problem">{error}</Message>}
      {items?.length === 0 && (
        <EmptyState icon={Trash2} title={seeds ? 'Nothing of this is in the trash' : 'The trash is empty'}>
          <p>A capture comes here when you reject it, or choose Move to trash on its page.</p>
        </EmptyState>
      )}
      {items?.map((item) => (
        <ItemCard key={`${item.crawl} ${item.seed}`} item={item} onErase={() => setErasing(item)} />
      ))}
      {erasing && (
        <EraseSeedDialog crawl={erasing.crawl} seeds={[erasing.seed]} onClose={() => setErasing(undefined)} />
      )}
    </>
  );
}
