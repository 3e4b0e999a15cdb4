import './export.css';
import { useMemo, useState } from 'react';
import type { Output } from '../../../shared/api/contract.ts';
import { type ChosenVersions, describeExport, type ExportChoice, PURPOSE_WORDS } from '../../../shared/api/exports.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { useEngine } from '../../app/queries.ts';
import { useScopeName } from '../../app/scope.ts';
import { useApp } from '../../app/store.ts';
import { SaveDialog } from '../../app/save-dialog.tsx';
import { Restrictions } from './restrictions.tsx';
import { VersionsField } from './versions-field.tsx';

const [ALL, CHOSEN, ACCEPTED, UNDEPOSITED] = ['all', 'chosen', 'accepted', 'undeposited'];
const COLLECTION = 'collection:';
/** A folder with the archive’s own name would be taken for a copy of it. */
const FOLDER_SUFFIXES: Record<string, string> = {
  site: ' site',
  files: ' files',
  bagit: ' bag',
  warc: ' WARCs',
  heritrix: ' Heritrix job',
};

interface Props {
  /** The opening screen may give its selection, with words for it such as “12 selected records”. */
  chosen?: { label: string; choice: ExportChoice };
  /** This format is offered first. */
  format?: string;
  onClose: () => void;
}

/** Returns the chosen collection or site as what an export takes. */
export function useScopeChoice(): Props['chosen'] {
  const { collection, site } = useApp((state) => state.scope);
  const label = useScopeName() ?? '';
  if (site !== null) return { label, choice: { seeds: [site] } };
  return collection === null ? undefined : { label, choice: { collections: [collection] } };
}

export function formatsByPurpose(formats: Output<'exports.options'>['formats'] = []) {
  const groups = Object.entries(PURPOSE_WORDS).map(([purpose, heading]) => ({
    heading,
    formats: formats.filter((format) => format.purpose === purpose),
  }));
  return groups.filter((group) => group.formats.length > 0);
}

export function ExportDialog({ onClose, ...given }: Props) {
  const archive = useApp((state) => state.archive?.name ?? 'Export');
  const options = useEngine('exports.options').value;
  const scope = useScopeChoice();
  // The selection stays as it was when the dialog opened.
  const [chosen] = useState(given.chosen ?? scope);
  const [format, setFormat] = useState(given.format ?? 'wacz');
  const [part, setPart] = useState(chosen ? CHOSEN : ALL);
  const [include, setInclude] = useState<string[]>([]);
  const [versions, setVersions] = useState<ChosenVersions>('latest');
  const chosenFormat = options?.formats.find(({ name }) => name === format);
  const choice = useMemo((): ExportChoice => {
    if (part === CHOSEN && chosen) return chosen.choice;
    if (part === ACCEPTED) return { accepted: {} };
    if (part === UNDEPOSITED) return { accepted: { undeposited: true } };
    if (part.startsWith(COLLECTION)) return { collections: [part.slice(COLLECTION.length)] };
    return part === ALL ? {} : { seeds: [part] };
  }, [part, chosen]);

  return (
    <SaveDialog
      title={format === 'bagit' ? 'Deposit' : 'Export'}
      name={archive + (FOLDER_SUFFIXES[format] ?? '')}
      save={async (to) => {
        const summary = await api.call('exports.write', {
          format,
          choice: { ...choice, include, ...(chosenFormat?.hasVersions && { versions }) },
          to,
        });
        return describeExport(summary);
      }}
      onClose={onClose}
    >
      <div className="export-fields">
        <label className="field">
          What
          <select
            value={part}
            onChange={(event) => {
              setPart(event.target.value);
              setInclude([]);
            }}
          >
            {chosen && <option value={CHOSEN}>{chosen.label}</option>}
            {options?.hasAccepted && <option value={ACCEPTED}>All accepted captures</option>}
            {options?.hasAccepted && !chosen?.choice.accepted?.undeposited && (
              <option value={UNDEPOSITED}>Accepted captures not yet deposited</option>
            )}
            <option value={ALL}>The whole archive</option>
            {options && options.collections.length > 0 && (
              <optgroup label="One collection">
                {options.collections.map((name) => (
                  <option key={name} value={COLLECTION + name}>
                    {name}
                  </option>
                ))}
              </optgroup>
            )}
            <optgroup label="One seed">
              {options?.seeds.map((seed) => (
                <option key={seed} value={seed}>
                  {readableUrl(seed)}
                </option>
              ))}
            </optgroup>
          </select>
        </label>
        <label className="field">
          Format
          <select value={format} onChange={(event) => setFormat(event.target.value)}>
            {formatsByPurpose(options?.formats).map(({ heading, formats }) => (
              <optgroup key={heading} label={heading}>
                {formats.map(({ name, label }) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
      </div>
      <p className="muted">{chosenFormat?.about}</p>
      {chosenFormat?.hasVersions && <VersionsField versions={versions} onChange={setVersions} />}
      <Restrictions choice={choice} include={include} onChange={setInclude} />
    </SaveDialog>
  );
}
