import { Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { attempt, notify } from '../../app/notices.tsx';
import { IconButton } from '../../ui/button.tsx';
import { promptForOperator } from '../../app/operator-prompt.ts';
import { copyFrom } from '../../ui/copy.ts';

const SERVICES = [
  { label: 'Browse the archive', path: '/', use: 'For a browser' },
  { label: 'OAI-PMH', path: '/oai', use: 'For a harvester or a library system' },
  { label: 'OpenSearch', path: '/opensearch', use: 'For a search portal or a feed reader' },
  { label: 'Memento TimeGate', path: '/timegate/', use: 'Add an address, for its capture nearest to a date' },
  { label: 'Memento TimeMap', path: '/timemap/link/', use: 'Add an address, for a list of its captures' },
];

function Address({ label, url, use }: { label: string; url: string; use: string }) {
  const field = useRef<HTMLInputElement>(null);
  function copy(): void {
    if (copyFrom(field.current)) notify({ message: `Copied ${url}`, isProblem: false });
  }
  return (
    <>
      <div>
        <strong>{label}</strong>
        <p className="muted">{use}</p>
      </div>
      <input ref={field} readOnly aria-label={label} value={url} />
      <IconButton icon={Copy} label={`Copy the address: ${label}`} onPress={copy} />
    </>
  );
}

export function ServedAddresses({ addresses, proxy }: { addresses: string[]; proxy?: string }) {
  const [base = '', setBase] = useState(addresses[0]);
  return (
    <section className="card" aria-label="Addresses">
      <div className="row">
        <h3 className="spacer">Addresses to hand out</h3>
        {addresses.length > 1 && (
          <select aria-label="Address of this computer" value={base} onChange={({ target }) => setBase(target.value)}>
            {addresses.map((address) => (
              <option key={address}>{address}</option>
            ))}
          </select>
        )}
      </div>
      <div className="served-addresses">
        {SERVICES.map(({ label, path, use }) => (
          <Address key={path} label={label} url={base + path} use={use} />
        ))}
        {proxy && (
          <>
            <Address label="Proxy" url={proxy} use="For a browser’s proxy settings" />
            <Address label="How to use the proxy" url={`${base}/proxy`} use="For a visitor, with its certificate" />
          </>
        )}
      </div>
      <p className="muted">
        Harvesters are told the e-mail address that captured sites are told.{' '}
        <button type="button" className="link" onClick={() => attempt(promptForOperator({ again: true }))}>
          Change it
        </button>
      </p>
    </section>
  );
}
