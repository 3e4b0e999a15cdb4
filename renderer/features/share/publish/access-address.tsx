import './publish.css';
import { type FormEvent, useState } from 'react';
import { messageOf } from '../../../../shared/problem.ts';
import {
  accessAddressFault,
  accessUrl,
  SAMPLE_PATTERN,
  tidyAccessAddress,
} from '../../../../shared/url/access-address.ts';
import { api } from '../../../app/api.ts';
import { notify } from '../../../app/notices.tsx';
import { useEngine } from '../../../app/queries.ts';
import { Button } from '../../../ui/button.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { reload } from '../../../ui/queries.ts';

const SAMPLE = { time: Date.UTC(2026, 4, 4, 9, 12, 45), url: 'https://example.org/news/', collection: 'Campus life' };

async function store(address: string): Promise<void> {
  await api.call('accessAddress.set', address);
  reload('accessAddress');
}

function AddressForm({ saved }: { saved: string }) {
  const [typed, setTyped] = useState(saved);
  const [error, setError] = useState<string>();
  const address = tidyAccessAddress(typed);
  const fault = accessAddressFault(address);

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    setError(fault && `${fault}.`);
    if (fault || address === saved) return;
    try {
      await store(address);
      const message = address ? 'Records and citations now link by this address.' : 'The access address is removed.';
      notify({ message, isProblem: false, undo: () => store(saved) });
    } catch (failure) {
      setError(messageOf(failure));
    }
  }

  return (
    <form className="card access-address" aria-label="Links that last" onSubmit={(event) => void save(event)}>
      <h3>Links that last</h3>
      <div className="row">
        <label className="field spacer">
          Access address: your published site, or a pattern for another player
          <input value={typed} placeholder={SAMPLE_PATTERN} onChange={({ target }) => setTyped(target.value)} />
        </label>
        <Button type="submit" isDisabled={address === saved}>
          Save the address
        </Button>
      </div>
      {error && <Message kind="problem">{error}</Message>}
      <p className="muted">
        {address && !fault
          ? `A page in the collection “${SAMPLE.collection}” is linked like ${accessUrl(address, SAMPLE)}`
          : 'Records, finding aids and citations link by it. Without one, they link by the public address under Serve.'}
      </p>
    </form>
  );
}

/** Shows and changes the address by which records and citations link to the archive's versions. */
export function AccessAddress() {
  const { value, error } = useEngine('accessAddress.get');
  if (error) return <Message kind="problem">{error}</Message>;
  return value !== undefined && <AddressForm key={value} saved={value} />;
}
