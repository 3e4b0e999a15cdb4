import './withdrawal.css';
import { FileText } from 'lucide-react';
import { type FormEvent, useRef, useState } from 'react';
import type { AddressTarget } from '../../../shared/api/erasure.ts';
import { type LinkedFile, type TakedownRequest, targetsOf } from '../../../shared/api/takedowns.ts';
import { objectPath } from '../../../shared/metadata/viewing.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';
import { AddressFields, useAddress } from './address-fields.tsx';
import { EarlierExports } from './earlier-exports.tsx';
import { ErasureForm } from './erasure-form.tsx';
import { usePreview } from './use-preview.ts';

const previewOf = (target: AddressTarget) => api.call('takedowns.preview', { target });

export async function lift(id: string, isLifted: boolean): Promise<void> {
  await api.call('takedowns.lift', { id, isLifted });
}

async function hide(request: TakedownRequest): Promise<void> {
  const { id, versions } = await api.call('takedowns.add', request);

  const message = `${formatCount(versions, 'version is', 'versions are')} hidden. The case is listed under Storage → Takedowns.`;
  notify({ message, isProblem: false, undo: () => lift(id, true) });
}

interface FilesProps {
  files: LinkedFile[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

function LinkedFiles({ files, ticked, onChange }: FilesProps) {
  const copies = files.filter(({ isCopy }) => isCopy).length;
  const isAll = ticked.length === files.length;
  const toggle = (url: string) =>
    onChange(ticked.includes(url) ? ticked.filter((one) => one !== url) : [...ticked, url]);
  return (
    <>
      <div className="row">
        <p className="spacer">
          {copies > 0 && `The same content stands at ${formatCount(copies, 'other address', 'other addresses')}. `}
          {copies < files.length && `It leads to ${formatCount(files.length - copies, 'file')}. `}
          Tick those that go with it.
        </p>
        <button type="button" className="link" onClick={() => onChange(isAll ? [] : files.map(({ url }) => url))}>
          {isAll ? 'Tick none' : 'Tick all'}
        </button>
      </div>
      <div className="scroll-box ticked-list" role="group" aria-label="Documents and pictures">
        {files.map(({ url, title, mime, size, record, isCopy }) => (
          <label key={url} className="check" title={url}>
            <input type="checkbox" checked={ticked.includes(url)} onChange={() => toggle(url)} />
            <span className="linked-picture">
              {record && mime.startsWith('image/') ? (
                <img src={objectPath(record, 'file')} alt="" loading="lazy" />
              ) : (
                <FileText />
              )}
            </span>
            <span className="two-lines spacer">
              <span className="clip">{title}</span>
              <span className="clip muted">{readableUrl(url)}</span>
            </span>
            <span className="muted">{isCopy ? 'Copy' : formatBytes(size)}</span>
          </label>
        ))}
      </div>
    </>
  );
}

/** The case is noted first, so that all is hidden even if the erasure fails. */
function ConfirmErasure({ request, ...dialog }: { request: TakedownRequest; onBack(): void; onClose(): void }) {
  const id = useRef<string>(undefined);
  const [isNoted, setNoted] = useState(false);
  async function erase() {
    id.current ??= (await api.call('takedowns.add', request)).id;
    setNoted(true);
    return (await api.call('takedowns.erase', { id: id.current })).erased ?? 0;
  }
  return (
    <ErasureForm
      title="Erase this for good?"
      targets={targetsOf(request)}
      reason={request.reason}
      erase={erase}
      onClose={() => dialog.onClose()}
      onBack={isNoted ? undefined : () => dialog.onBack()}
    >
      {isNoted && <p>It is hidden already, and the case is listed under Storage → Takedowns.</p>}
    </ErasureForm>
  );
}

export function TakedownDialog({ url, onClose }: { url: string; onClose: () => void }) {
  const { typed, setTyped, target } = useAddress(url);
  const { value: preview, error } = usePreview('takedowns.preview', target, previewOf);
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const [askedBy, setAskedBy] = useState('');
  const [reason, setReason] = useState('');
  const [erases, setErases] = useState(false);
  const [toErase, setToErase] = useState<TakedownRequest>();
  if (toErase) return <ConfirmErasure request={toErase} onBack={() => setToErase(undefined)} onClose={onClose} />;

  const linked = preview?.linked ?? [];
  // A copy goes with its original unless the user says otherwise.
  const also = linked.filter((file) => choices[file.url] ?? file.isCopy).map((file) => file.url);
  const setTicked = (ticked: string[]) =>
    setChoices(Object.fromEntries(linked.map((file) => [file.url, ticked.includes(file.url)])));
  function submit(event: FormEvent) {
    event.preventDefault();
    if (!target) return;
    const request = { target, also, askedBy, reason };
    if (erases) setToErase(request);
    else attempt(hide(request).then(onClose));
  }
  const text = (label: string, value: string, onChange: (value: string) => void, maxLength: number) => (
    <label className="field">
      {label}
      <input required pattern=".*\S.*" {...{ value, maxLength }} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
  const choice = (value: boolean, label: string, about: string) => (
    <label className="check">
      <input type="radio" name="action" checked={erases === value} onChange={() => setErases(value)} />
      <span>
        <strong>{label}.</strong> <span className="muted">{about}</span>
      </span>
    </label>
  );

  return (
    <Dialog title="Take down" isWide onClose={onClose}>
      <form onSubmit={submit}>
        <AddressFields given={url} typed={typed} onChange={setTyped} />
        {error && <Message kind="problem">{error}</Message>}
        <p role="status">
          {preview &&
            (preview.versions === 0
              ? 'The archive holds no such version. '
              : `This covers ${formatCount(preview.versions, 'version')} of ${formatCount(preview.addresses, 'address', 'addresses')}. `)}
          <span className="muted">
            {typed.to && !erases ? 'What is captured after the last day stays open.' : 'Later captures are hidden too.'}
          </span>
        </p>
        {linked.length > 0 && <LinkedFiles files={linked} ticked={also} onChange={setTicked} />}
        {preview?.isCutShort && (
          <Message kind="warning">
            There is too much here to list every file. Take the others down by their address.
          </Message>
        )}
        {preview && <EarlierExports exports={preview.exports} />}
        <div className="takedown-note">
          {text('Who asked', askedBy, setAskedBy, 200)}
          {text('Why', reason, setReason, 2000)}
        </div>
        <div className="takedown-action" role="radiogroup" aria-label="What to do">
          {choice(false, 'Hide', 'It stays in this window, but is never served or exported. You can lift that later.')}
          {choice(true, 'Erase', 'It is removed from the archive for good.')}
        </div>
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button isPrimary type="submit" isDisabled={!preview}>
            {erases ? 'Erase…' : 'Hide'}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
