import { useState } from 'react';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { withFormerUrls } from '../../../shared/sheet/addresses.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';

async function takeBack(url: string, former: string): Promise<void> {
  const before = await api.call('seeds.find', { url });
  if (!before) return;
  const after = withFormerUrls(before, [former, ...(before.formerUrls ?? [])]);
  await api.call('sheet.edit', [{ before, after }]);
}

/** A released address stays listed while the dialog is open, so that it can be taken back. */
function FormerAddress({ url, former }: { url: string; former: string }) {
  const [isReleased, setReleased] = useState(false);
  async function toggle() {
    await (isReleased ? takeBack(url, former) : api.call('seeds.releaseAddress', { url: former }));
    setReleased(!isReleased);
  }
  const action = isReleased ? 'Take back' : 'Release';
  return (
    <p className="row">
      <span className="clip">{former}</span>
      {isReleased && <span className="muted">and its captures no longer belong to this seed.</span>}
      <button type="button" className="link" aria-label={`${action} ${former}`} onClick={() => attempt(toggle())}>
        {action}
      </button>
    </p>
  );
}

export function FormerAddresses({ seed: { url, formerUrls = [] } }: { seed: ListedSeed }) {
  if (formerUrls.length === 0) return null;
  return (
    <section className="former-addresses">
      <h3>Former addresses</h3>
      {formerUrls.map((former) => (
        <FormerAddress key={former} url={url} former={former} />
      ))}
    </section>
  );
}
