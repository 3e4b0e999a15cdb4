import { Eye, Lock } from 'lucide-react';
import { useState } from 'react';
import { SIGN_WORDS, type SweptRecord } from '../../../../shared/api/publishing.ts';
import { RESTRICTED } from '../../../../shared/metadata/access.ts';
import { ACCESS } from '../../../../shared/metadata/elements.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { useApp } from '../../../app/store.ts';
import { Button, IconButton } from '../../../ui/button.tsx';

const SHOWN_AT_ONCE = 100;

function SweptItem({ id, title, url, timestamp, signs }: SweptRecord) {
  const [restricted, setRestricted] = useState<{ step: string | null }>();

  async function restrict(): Promise<void> {
    setRestricted(await api.call('catalog.edit', { id, values: { [ACCESS]: [RESTRICTED] } }));
  }
  async function undo(step: string): Promise<void> {
    await api.call('catalog.undo', { step });
    setRestricted(undefined);
  }

  const step = restricted?.step;
  return (
    <li className="row" aria-label={title}>
      <div className="spacer">
        <strong>{title}</strong>
        <p className="muted">{readableUrl(url)}</p>
        {signs.map(({ kind, excerpt }) => (
          <p key={kind}>
            <span className="badge incomplete">{SIGN_WORDS[kind]}</span> {excerpt}
          </p>
        ))}
        {restricted && <p role="status">Restricted, with any pages below it.</p>}
      </div>
      <IconButton
        icon={Eye}
        label="Look at it"
        isDisabled={!url.startsWith('http')}
        onPress={() => useApp.setState({ replaying: { url, timestamp } })}
      />
      {!restricted && (
        <Button icon={Lock} onPress={() => attempt(restrict())}>
          Restrict
        </Button>
      )}
      {step && <Button onPress={() => attempt(undo(step))}>Undo</Button>}
    </li>
  );
}

export function SweepList({ swept }: { swept: SweptRecord[] }) {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  if (swept.length === 0) return <p role="status">No sign of personal data was found. The sweep can miss some.</p>;
  return (
    <>
      <p role="status">
        {formatCount(swept.length, 'page or file', 'pages and files')} may hold personal data. The sweep can miss some.
      </p>
      <ul className="swept" aria-label="Likely personal data">
        {swept.slice(0, shown).map((record) => (
          <SweptItem key={record.id} {...record} />
        ))}
      </ul>
      {swept.length > shown && (
        <div className="row">
          <Button onPress={() => setShown(shown + SHOWN_AT_ONCE)}>Show more</Button>
        </div>
      )}
    </>
  );
}
