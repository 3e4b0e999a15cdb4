import { useState } from 'react';
import type { ListedSeed } from '../../../../shared/api/seeds.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { nameOfSite, readableUrl } from '../../../../shared/url/readable.ts';
import { useEngine } from '../../../app/queries.ts';
import { useSites } from '../../../app/scope.ts';
import { Button } from '../../../ui/button.tsx';

const SHOWN = 500;

interface Props {
  members: Set<string>;
  onChange: (members: Set<string>) => void;
}

/** Lists the sheet's seeds to tick. Those that were members when it opened stand first. */
export function MemberList({ members, onChange }: Props) {
  const [filter, setFilter] = useState('');
  const [first] = useState(members);
  const names = new Map(useSites()?.map((site) => [site.url, nameOfSite(site)]));
  const seeds = useEngine('seeds.list').value ?? [];
  const isMatch = ({ url }: ListedSeed) =>
    `${names.get(url)} ${url}`.toLowerCase().includes(filter.trim().toLowerCase());
  const urls = seeds.filter(isMatch).map(({ url }) => url);
  const shown = urls.toSorted((one, other) => Number(first.has(other)) - Number(first.has(one))).slice(0, SHOWN);

  function tick(chosen: string[], isMember: boolean) {
    const changed = new Set(members);
    for (const url of chosen) {
      if (isMember) changed.add(url);
      else changed.delete(url);
    }
    onChange(changed);
  }

  if (seeds.length === 0)
    return <p className="muted">The archive has no seeds yet. Add them under Seeds once this is saved.</p>;
  return (
    <>
      <div className="row">
        <input
          className="spacer"
          type="search"
          aria-label="Filter the sites"
          placeholder="Filter by name or address"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <Button onPress={() => tick(urls, true)}>Tick {formatCount(urls.length, 'site')}</Button>
        <Button onPress={() => tick(urls, false)}>Untick</Button>
      </div>
      <div className="scroll-box members" role="group" aria-label="Sites of the collection">
        {shown.map((url) => (
          <label key={url} className="check">
            <input type="checkbox" checked={members.has(url)} onChange={({ target }) => tick([url], target.checked)} />
            <span className="clip" dir="auto">
              {names.get(url)}
            </span>
            <span className="clip muted">{readableUrl(url)}</span>
          </label>
        ))}
        {urls.length > SHOWN && (
          <p className="muted">And {formatCount(urls.length - SHOWN, 'more site')}. Filter to find one.</p>
        )}
      </div>
    </>
  );
}
