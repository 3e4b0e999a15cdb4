import './share.css';
import { Play, Square } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { type ServingSettings, type ServingState, servingSettings } from '../../../shared/api/serving.ts';
import { messageOf } from '../../../shared/problem.ts';
import { api } from '../../app/api.ts';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Message } from '../../ui/feedback.tsx';
import { ServedAddresses } from './served-addresses.tsx';

type Addresses = Pick<ServingSettings, 'publicUrl' | 'replayUrl'>;

function describeVisit({ publicUrl, replayUrl, toNetwork }: Addresses & { toNetwork: boolean }): string {
  if (publicUrl && replayUrl) return 'Visitors can browse, search, and replay pages in full.';
  if (!publicUrl && !toNetwork) return 'A browser on this computer can browse, search, and replay pages in full.';
  return 'Visitors can browse and search. They get pages as stored, without scripts, and often without styles, pictures and working links. For full replay, give both addresses with HTTPS, or use Publish.';
}

function ServingFields({ settings, isOn }: { settings: ServingSettings; isOn: boolean }) {
  const [toNetwork, setToNetwork] = useState(settings.toNetwork);
  const [addresses, setAddresses] = useState<Addresses>(settings);
  return (
    <>
      <fieldset
        className="serving-fields"
        disabled={isOn}
        onChange={({ currentTarget }) => {
          const form = new FormData(currentTarget.form ?? undefined);
          setAddresses({ publicUrl: form.get('publicUrl') as string, replayUrl: form.get('replayUrl') as string });
        }}
      >
        <label className="field">
          Who may connect
          <select
            name="reach"
            value={String(toNetwork)}
            onChange={({ target }) => setToNetwork(target.value === 'true')}
          >
            <option value="false">This computer only</option>
            <option value="true">Other computers too</option>
          </select>
        </label>
        <label className="field">
          Port
          <input name="port" type="number" required min={1} max={65_535} defaultValue={settings.port} />
        </label>
        <label className="field">
          Public address, if a name or a proxy leads here
          <input name="publicUrl" defaultValue={settings.publicUrl} placeholder="https://archive.example.org" />
        </label>
        <label className="field second-name">
          Address for captured pages: a second HTTPS name that leads to the same port
          <input name="replayUrl" defaultValue={settings.replayUrl} placeholder="https://replay.example.org" />
        </label>
        <label className="field">
          Proxy port, for exact replay
          <input
            name="proxyPort"
            type="number"
            min={1}
            max={65_535}
            defaultValue={settings.proxyPort}
            placeholder="No proxy"
          />
        </label>
        <label className="field">
          Proxy’s date
          <input name="proxyDate" defaultValue={settings.proxyDate} placeholder="Latest" />
        </label>
      </fieldset>
      {toNetwork && (
        <Message kind="warning">
          Anyone who can reach this computer can read all that is open in the archive, with no password.
        </Message>
      )}
      <p className="muted">{describeVisit({ ...addresses, toNetwork })}</p>
    </>
  );
}

function Serving({ initial }: { initial: ServingState }) {
  const [{ settings, addresses, proxy }, setState] = useState(initial);
  const [error, setError] = useState<string>();
  const isOn = addresses.length > 0;

  function toggle(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const typed = {
      port: Number(form.get('port')),
      toNetwork: form.get('reach') === 'true',
      publicUrl: form.get('publicUrl'),
      replayUrl: form.get('replayUrl'),
      proxyPort: form.get('proxyPort') ? Number(form.get('proxyPort')) : undefined,
      proxyDate: form.get('proxyDate'),
    };
    const { data, error: fault } = servingSettings.safeParse(isOn ? settings : typed);
    setError(fault?.issues[0]?.message);
    if (!data) return;
    const switched = isOn ? api.call('serving.stop') : api.call('serving.start', data);
    switched.then(setState, (failure: unknown) => setError(messageOf(failure)));
  }

  return (
    <>
      <form className="card" aria-label="Serving" onSubmit={toggle}>
        <div className="row">
          <h3>Replay, OAI-PMH and Memento</h3>
          <span className={isOn ? 'badge complete' : 'badge'} role="status">
            {isOn ? 'On' : 'Off'}
          </span>
          <span className="spacer" />
          <Button type="submit" isPrimary={!isOn} icon={isOn ? Square : Play}>
            {isOn ? 'Stop serving' : 'Start serving'}
          </Button>
        </div>
        <ServingFields settings={settings} isOn={isOn} />
        {error && <Message kind="problem">{error}</Message>}
      </form>
      {isOn && <ServedAddresses addresses={addresses} proxy={proxy} />}
    </>
  );
}

export function ServingSection() {
  const { value, error } = useEngine('serving.state');
  if (error) return <Message kind="problem">{error}</Message>;
  return value && <Serving initial={value} />;
}
