import { type ReactNode, useState } from 'react';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import type { SiteDetails } from '../../../shared/api/sites.ts';
import { creatorsIn, textsUnder } from '../../../shared/metadata/elements.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { REPEAT_WORDS, SCOPE_WORDS } from '../../../shared/sheet/words.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { EVERYTHING, openQueue, openRecord } from '../catalog/state.ts';
import { LetterLink } from '../programme/letter-link.tsx';
import { PermissionDialog } from '../programme/permission-dialog.tsx';
import { depthWords } from '../seeds/words.ts';
import { SettingsDialog } from '../settings/settings-dialog.tsx';

function FactCard({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section className="card" aria-label={title}>
      <div className="row">
        <h3 className="spacer">{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}

/** Lists the facts that are not empty. */
function Facts({ facts }: { facts: Record<string, string> }) {
  return (
    <dl>
      {Object.entries(facts)
        .filter(([, text]) => text !== '')
        .map(([label, text]) => (
          <div key={label}>
            <dt className="muted">{label}</dt>
            <dd dir="auto" title={text}>
              {text}
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function SiteRecord({ number }: { number: number | undefined }) {
  const [record] = useEngine('search.hits', { numbers: number === undefined ? [] : [number] }).value ?? [];
  if (!record) {
    return (
      <FactCard title="Record">
        {number === undefined && <p className="muted">A record is drafted when the site has been captured.</p>}
      </FactCard>
    );
  }
  const { elements } = record;
  const open = () => {
    openQueue(EVERYTHING);
    openRecord(record.number);
  };
  const facts = {
    Title: record.title,
    Creator: creatorsIn(elements).join('; '),
    Subject: textsUnder(elements, 'subject').join('; '),
    Summary: textsUnder(elements, 'description').join(' '),
    State: `${record.isReviewed ? 'Reviewed' : 'Not reviewed'}, ${record.isRestricted ? 'restricted' : 'open'}`,
  };
  const action = (
    <button type="button" className="link" onClick={open}>
      Open record {record.number}
    </button>
  );
  return (
    <FactCard title="Record" action={action}>
      <Facts facts={facts} />
    </FactCard>
  );
}

export function SiteSettings({ site: { url, formerUrls, settings } }: { site: SiteDetails }) {
  const [editing, setEditing] = useState<ListedSeed>();
  if (!settings) {
    const add = () => attempt(api.call('seeds.add', { lines: [url], settings: {} }));
    return (
      <FactCard title="Settings">
        <p className="muted">This site is not among the seeds, so it is not captured again.</p>
        <button type="button" className="link" onClick={add}>
          Add it to Seeds
        </button>
      </FactCard>
    );
  }
  const edit = () => attempt(api.call('seeds.find', { url }).then((row) => setEditing(row ?? undefined)));
  const facts = {
    Scope: SCOPE_WORDS[settings.scope],
    Depth: depthWords(settings.depth),
    Limit: settings.maxPages === null ? '' : formatCount(settings.maxPages, 'page'),
    Rules: settings.rules.length === 0 ? '' : formatCount(settings.rules.length, 'rule'),
    Repeat: `${REPEAT_WORDS[settings.repeat]}${settings.paused ? ', but paused' : ''}`,
    Formerly: formerUrls.map(readableUrl).join(', '),
  };
  const action = (
    <button type="button" className="link" aria-label="Change the settings" onClick={edit}>
      Change…
    </button>
  );
  return (
    <FactCard title="Settings" action={action}>
      <Facts facts={facts} />
      {editing && <SettingsDialog seeds={[editing]} onClose={() => setEditing(undefined)} />}
    </FactCard>
  );
}

export function SitePermission({ url }: { url: string }) {
  const seed = useEngine('seeds.find', { url }).value;
  const [isEditing, setEditing] = useState(false);
  if (!seed) return null;
  const { permission = '', permissionBasis = '', permissionContact = '', permissionExpires = '' } = seed.columns;
  const facts = {
    Status: seed.passedOver === 'expired' ? 'Expired' : permission,
    Basis: permissionBasis,
    Contact: permissionContact,
    Until: permissionExpires,
  };
  const action = (
    <button type="button" className="link" aria-label="Change the permission" onClick={() => setEditing(true)}>
      Change…
    </button>
  );
  return (
    <FactCard title="Permission" action={action}>
      {Object.values(facts).some(Boolean) ? <Facts facts={facts} /> : <p className="muted">None is noted.</p>}
      {seed.letter && <LetterLink letter={seed.letter} />}
      {isEditing && <PermissionDialog seeds={[seed]} onClose={() => setEditing(false)} />}
    </FactCard>
  );
}
