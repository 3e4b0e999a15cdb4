import './seeds.css';
import { Sprout } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { remember } from './grid/history.ts';
import { afterPendingEdits } from './grid/rows.ts';

async function addImported(collection: string): Promise<void> {
  const added = await afterPendingEdits(() => api.call('seeds.addImported', { collection }));
  remember(added.map((after) => ({ before: null, after })));
  notify({ message: `${formatCount(added.length, 'seed was', 'seeds were')} added to the sheet.`, isProblem: false });
}

/** Offers the seeds of imported archives that are not in the sheet. They join the collection that is chosen. */
export function ImportedSeeds() {
  const count = useEngine('seeds.imported').value?.length ?? 0;
  const collection = useApp((state) => state.scope.collection);
  const [isDismissed, setDismissed] = useState(false);
  if (count === 0 || isDismissed) return null;
  return (
    <section className="imported-seeds row" aria-label="Imported seeds">
      <Sprout />
      <p className="spacer">{formatCount(count, 'imported site is', 'imported sites are')} not among the seeds yet.</p>
      <Button onPress={() => attempt(addImported(collection ?? ''))}>
        <span className="clip">Add to {collection ?? 'the sheet'}</span>
      </Button>
      <Button onPress={() => setDismissed(true)}>Not now</Button>
    </section>
  );
}
