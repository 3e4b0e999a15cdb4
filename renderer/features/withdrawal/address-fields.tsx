import { useEffect, useState } from 'react';
import type { AddressTarget } from '../../../shared/api/erasure.ts';
import { fragmentOf, isRoute, withoutFragment } from '../../../shared/url/address.ts';
import { Message } from '../../ui/feedback.tsx';

const TYPING_MS = 300;

/** The days are as a date field has them, or empty. */
export interface TypedAddress {
  url: string;
  isPrefix: boolean;
  from: string;
  to: string;
}

function targetOf({ url, isPrefix, from, to }: TypedAddress): AddressTarget | undefined {
  if (url.trim() === '') return undefined;
  // The window shows capture dates in the user's own time zone, so these days are in it too.
  const at = (day: string, time: string) => (day ? Date.parse(`${day}T${time}`) : undefined);
  return { url: url.trim(), isPrefix, from: at(from, '00:00:00.000'), to: at(to, '23:59:59.999') };
}

/** `target` follows `typed` once the typing rests, and is undefined until then. */
export function useAddress(url: string) {
  const [typed, setTyped] = useState<TypedAddress>({ url: withoutFragment(url), isPrefix: false, from: '', to: '' });
  const [rested, setRested] = useState(() => ({ typed, target: targetOf(typed) }));
  useEffect(() => {
    if (rested.typed === typed) return undefined;
    const timer = setTimeout(() => setRested({ typed, target: targetOf(typed) }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed, rested]);
  return { typed, setTyped, target: rested.typed === typed ? rested.target : undefined };
}

/** Returns the folder of a file. An address without an extension may be a folder itself, and stays. */
function folderOf(url: string): string {
  return url.replace(/^(https?:\/\/[^?#]*\/)[^/?#]*\.\w+(?:[?#].*)?$/, '$1');
}

interface Props {
  /** The dialog was opened for this address. */
  given: string;
  typed: TypedAddress;
  onChange: (typed: TypedAddress) => void;
}

export function AddressFields({ given, typed, onChange }: Props) {
  const page = withoutFragment(given);
  function setPrefix(isPrefix: boolean) {
    const [before, after] = isPrefix ? [page, folderOf(page)] : [folderOf(page), page];
    onChange({ ...typed, isPrefix, url: typed.url === before ? after : typed.url });
  }
  const day = (name: 'from' | 'to', label: string) => (
    <label className="field">
      {label}
      <input
        type="date"
        max="9999-12-31"
        value={typed[name]}
        onChange={({ target }) => onChange({ ...typed, [name]: target.value })}
      />
    </label>
  );
  return (
    <>
      <label className="field">
        Address
        <input
          required
          autoFocus={given === ''}
          spellCheck={false}
          placeholder="https://example.org/staff/"
          value={typed.url}
          onChange={({ target }) => onChange({ ...typed, url: target.value })}
        />
      </label>
      {isRoute(fragmentOf(given)) && typed.url === page && (
        <Message kind="warning">
          What you see is one of several views that this page’s scripts make. This address covers all of them.
        </Message>
      )}
      <div className="address-extent">
        <label className="field">
          How much
          <select value={String(typed.isPrefix)} onChange={({ target }) => setPrefix(target.value === 'true')}>
            <option value="false">This address only</option>
            <option value="true">The folder, and all in it</option>
          </select>
        </label>
        {day('from', 'Captured from')}
        {day('to', 'Up to')}
      </div>
    </>
  );
}
