import { type KeyboardEvent, useId, useState } from 'react';
import { messageOf } from '../../../shared/problem.ts';
import { parseAddress } from '../../../shared/url/address.ts';
import { readableUrl } from '../../../shared/url/readable.ts';

export interface Finder {
  prepare(): Promise<void>;
  find(text: string): { url: string; title: string }[];
}

interface Props {
  url: string;
  finder: Finder | undefined;
  onGo: (url: string) => void;
}

export function AddressBar({ url, finder, onGo }: Props) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(-1);
  const [error, setError] = useState<string>();
  const suggestions = typed ? (finder?.find(typed) ?? []) : [];

  function type(text: string | undefined) {
    setTyped(text);
    setActive(-1);
    setError(undefined);
  }

  function go(address: string) {
    try {
      // A fragment is kept here: it is where the reader wants to be on the page.
      onGo(parseAddress(address.replace(/#.*/, '')).href + (address.match(/#.*/)?.[0] ?? ''));
      type(undefined);
    } catch (failure) {
      if (suggestions[0] && suggestions[0].url !== address) go(suggestions[0].url);
      else setError(messageOf(failure));
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter') go(suggestions[active]?.url ?? typed ?? url);
    else if (event.key === 'Escape') type(undefined);
    else if (event.key === 'ArrowDown') setActive(Math.min(suggestions.length - 1, active + 1));
    else if (event.key === 'ArrowUp') setActive(Math.max(-1, active - 1));
    else return;
    event.preventDefault();
  }

  return (
    <div className="address">
      <input
        role="combobox"
        aria-label="Address"
        aria-expanded={suggestions.length > 0}
        aria-controls={id}
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        spellCheck={false}
        value={typed ?? url}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => type(undefined)}
        onFocus={(event) => {
          event.target.select();
          // Without suggestions the bar still takes an address.
          finder?.prepare().catch(() => {});
        }}
      />
      {error && (
        <p className="popover danger" role="alert">
          {error}
        </p>
      )}
      <div
        id={id}
        className="popover"
        role="listbox"
        aria-label="Captured pages that match"
        hidden={suggestions.length === 0}
      >
        {suggestions.map((page, at) => (
          <div
            key={page.url}
            id={`${id}-${at}`}
            className="two-lines"
            role="option"
            aria-selected={at === active}
            onMouseDown={() => go(page.url)}
          >
            <span className="clip">{page.title}</span>
            <span className="clip muted">{readableUrl(page.url)}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
