import { useState } from 'react';
import { type ComparedCrawls, type DigestFormat, digestFormat } from '../../../../shared/api/comparisons.ts';
import type { Destination } from '../../../../shared/api/files.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { nameOfSite } from '../../../../shared/url/readable.ts';
import { api } from '../../../app/api.ts';
import { SaveDialog } from '../../../app/save-dialog.tsx';
import { useSites } from '../../../app/scope.ts';
import { useApp } from '../../../app/store.ts';
import { Restrictions } from '../../export/restrictions.tsx';

const FORMATS: Record<DigestFormat, string> = {
  html: 'A web page, in one file (HTML)',
  csv: 'A table for a spreadsheet (CSV)',
};

export function SaveDigest({ crawls, onClose }: { crawls: ComparedCrawls; onClose: () => void }) {
  const [format, setFormat] = useState<DigestFormat>('html');
  const [include, setInclude] = useState<string[]>([]);
  const later = useApp((state) => state.crawls.find(({ id }) => id === crawls.later));
  const seeds = crawls.seeds ?? later?.seeds.map(({ url }) => url) ?? [];
  const site = useSites()?.find(({ url }) => seeds.length === 1 && url === seeds[0]);
  const title = site ? nameOfSite(site) : formatCount(seeds.length, 'site');

  async function save(to: Destination) {
    const { path, withheld } = await api.call('compare.save', { ...crawls, title, format, to, include });
    const note = withheld > 0 ? ` Withheld as restricted: ${formatCount(withheld, 'page')}.` : '';
    return `Saved the changes as ${path}.${note}`;
  }

  return (
    <SaveDialog title="Save the changes" name={`Changes to ${title}`.slice(0, 120)} save={save} onClose={onClose}>
      <label className="field">
        Format
        <select value={format} onChange={({ target }) => setFormat(digestFormat.parse(target.value))}>
          {Object.entries(FORMATS).map(([key, words]) => (
            <option key={key} value={key}>
              {words}
            </option>
          ))}
        </select>
      </label>
      <Restrictions choice={{ seeds }} include={include} onChange={setInclude} />
    </SaveDialog>
  );
}
