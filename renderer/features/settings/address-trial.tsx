import { useState } from 'react';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { messageOf } from '../../../shared/problem.ts';
import { describeReason } from '../../../shared/reasons.ts';
import { decide } from '../../../shared/scope/rules.ts';
import { parseAddress } from '../../../shared/url/address.ts';

interface Props {
  /** The seed to try addresses against at first. */
  seed: string;
  isSeedFixed: boolean;
  settingsFor: (seed: string) => SeedSettings;
}

function Verdict({
  seed,
  address,
  as,
  settingsFor,
}: Pick<Props, 'seed' | 'settingsFor'> & { address: string; as: 'link' | 'embed' }) {
  if (!address.trim()) return <span className="muted">See whether it would be captured, and which rule decides.</span>;
  if (!seed.trim()) return <span className="muted">Type the seed that it is reached from too.</span>;
  let root: string;
  let url: string;
  try {
    root = parseAddress(seed).href;
    url = parseAddress(address.startsWith('/') ? new URL(address, root).href : address).href;
  } catch (error) {
    return <span className="muted">{messageOf(error)}</span>;
  }
  const { refusal, reason } = decide(settingsFor(root), [root], {
    url,
    as: url === root ? 'seed' : as,
    depth: 1,
    via: root,
  });
  return (
    <>
      <span className={refusal ? 'badge failed' : 'badge complete'}>{refusal ? 'Left out' : 'Captured'}</span>{' '}
      {describeReason(reason)}
    </>
  );
}

export function AddressTrial({ seed: first, isSeedFixed, settingsFor }: Props) {
  const [seed, setSeed] = useState(first);
  const [address, setAddress] = useState('');
  const [as, setAs] = useState<'link' | 'embed'>('link');
  return (
    <div className="card address-trial">
      <div className="row">
        <label className="field spacer">
          Type an address
          <input spellCheck={false} value={address} onChange={(event) => setAddress(event.target.value)} />
        </label>
        <label className="field">
          Reached as
          <select value={as} onChange={(event) => setAs(event.target.value === 'link' ? 'link' : 'embed')}>
            <option value="link">A link on the seed’s page</option>
            <option value="embed">An image or other part of it</option>
          </select>
        </label>
        {!isSeedFixed && (
          <label className="field spacer">
            From the seed
            <input
              spellCheck={false}
              placeholder="https://example.org/news/"
              value={seed}
              onChange={(event) => setSeed(event.target.value)}
            />
          </label>
        )}
      </div>
      <output aria-label="Verdict">
        <Verdict seed={seed} address={address} as={as} settingsFor={settingsFor} />
      </output>
    </div>
  );
}
