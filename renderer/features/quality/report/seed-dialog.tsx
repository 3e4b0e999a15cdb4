import { type SeedGroup, UNATTRIBUTED } from '../../../../shared/api/reports.ts';
import { DIVISIONS } from '../../../../shared/report/words.ts';
import { useEngine } from '../../../app/queries.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { BRIEF, GroupTable } from './group-table.tsx';
import { SeedRemarks } from './seed-remarks.tsx';
import { Totals } from './totals.tsx';

/** A seed, opened into the domains that were fetched for it. */
export function SeedDialog({ id, seed, onClose }: { id: string; seed: SeedGroup; onClose: () => void }) {
  const { key } = seed;
  const { value: domains, error } = useEngine('reports.domains', { id, seed: key });
  const title = DIVISIONS.seeds.name(key);
  return (
    <Dialog title={title} isWide onClose={onClose}>
      {key === UNATTRIBUTED && <p>These lines name no seed, and a page on the way to each is not in the log.</p>}
      <Totals stats={seed} title={title} selection={{ seeds: [key] }} />
      <SeedRemarks seed={seed} />
      {error && <Message kind="problem">{error}</Message>}
      {domains && (
        <GroupTable
          label="Domains fetched for the seed"
          division="registeredDomains"
          groups={domains}
          fields={[...BRIEF, 'uniqueCount', 'uniqueBytes']}
          first={12}
          within={key}
        />
      )}
      <footer>
        <Button onPress={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
