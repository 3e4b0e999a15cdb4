import '../../../ui/listing.css';
import './harvest.css';
import { Library } from 'lucide-react';
import { useState } from 'react';
import { describeHarvest, type HarvestRequest } from '../../../../shared/api/harvests.ts';
import { api } from '../../../app/api.ts';
import { attempt, notify } from '../../../app/notices.tsx';
import { useEngine } from '../../../app/queries.ts';
import { EmptyState, Message } from '../../../ui/feedback.tsx';
import { reload } from '../../../ui/queries.ts';
import { HarvestForm } from './harvest-form.tsx';
import { RepositoryRow } from './repository-row.tsx';

export function Harvests() {
  const [begun, setBegun] = useState(0);
  const { value: repositories, error } = useEngine('harvests.list', undefined, {
    isPolled: (all) => begun > 0 || all.some(({ status }) => status === 'running'),
  });

  async function watch(work: Promise<void>): Promise<void> {
    setBegun((count) => count + 1);
    await work.finally(() => {
      setBegun((count) => count - 1);
      reload('harvests.list');
    });
  }

  function harvest(request: HarvestRequest): Promise<void> {
    const run = api.call('harvests.run', request);
    return watch(run.then((summary) => notify({ message: describeHarvest(summary), isProblem: false })));
  }

  return (
    <>
      <HarvestForm harvest={harvest} />
      {error && <Message kind="problem">{error}</Message>}
      {repositories?.length === 0 && (
        <EmptyState icon={Library} title="No repository has been harvested yet">
          <p>Paste a repository’s OAI-PMH address above. Its help pages name it, and it often ends in /oai.</p>
        </EmptyState>
      )}
      {repositories && repositories.length > 0 && (
        <table className="listing" aria-label="Repositories">
          <thead>
            <tr>
              <th>Repository</th>
              <th style={{ width: 120 }}>Records</th>
              <th style={{ width: 170 }}>Last harvested</th>
              <th style={{ width: 170 }} aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {repositories.map(({ url, set, ...rest }) => (
              <RepositoryRow
                key={`${url} ${set}`}
                repository={{ url, set, ...rest }}
                harvest={(isFull) => attempt(harvest({ url, set, isFull }))}
                remove={() => attempt(watch(api.call('harvests.remove', { url, set })))}
              />
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
