import {
  MAX_DELAY_MS,
  MAX_PARALLEL_PAGES,
  type OwnSettings,
  type SeedSettings,
  scopeKind,
  seedKind,
} from '../../../shared/api/settings.ts';
import { KIND_WORDS, SCOPE_WORDS } from '../../../shared/sheet/words.ts';
import { DEPTHS, depthWords } from '../seeds/words.ts';
import { Amount, type Bound, Choice, Limit, Terms, Tick } from './controls.tsx';
import { type Draft, type SettingName, shown } from './draft.ts';

const MEGABYTE = 1_000_000;

type Options<Name extends SettingName> = [SeedSettings[Name], string][];

const KINDS: Options<'kind'> = seedKind.options.map((kind) => [kind, KIND_WORDS[kind]]);
const SCOPES: Options<'scope'> = scopeKind.options.map((kind) => [kind, SCOPE_WORDS[kind]]);
const ROBOTS: Options<'robots'> = [
  ['obey', 'Obey them'],
  ['pages', 'Obey for pages only'],
  ['ignore', 'Ignore them (with the owner’s permission)'],
];
const REPEATS: Options<'repeat'> = [
  ['never', 'Only when I ask'],
  ['daily', 'Every day'],
  ['weekly', 'Every week'],
  ['monthly', 'Every month'],
  ['quarterly', 'Every three months'],
  ['termly', 'Every term (four months)'],
  ['yearly', 'Every year'],
];

interface Props {
  draft: Draft;
  of: 'archive' | 'collection' | 'seeds';
  onEdit: (edits: OwnSettings) => void;
}

export function Fields({ draft, of, onEdit }: Props) {
  function bind<Name extends SettingName>(name: Name, label: string): Bound<SeedSettings[Name]> {
    return { ...shown(draft, name), label, onChange: (value) => onEdit({ [name]: value }) };
  }
  const depth = bind('depth', 'How far to follow links');
  const depths = [...new Set([...DEPTHS, depth.value ?? null])];
  return (
    <div className="setting-groups">
      <section>
        <h3>Scope</h3>
        <Choice {...bind('kind', 'Kind of seed')} options={KINDS} />
        <Choice {...bind('scope', 'What to capture')} options={SCOPES} />
        <Choice {...depth} options={depths.map((levels) => [levels, depthWords(levels)])} />
        <Terms {...bind('searchTerms', 'Terms to try in search forms')} />
        <Tick {...bind('embedsFromAnywhere', 'Take images and media from anywhere')} />
        <Tick {...bind('oneHopOff', 'Take linked pages just outside too')} />
        <Tick {...bind('findsPapers', 'Look for papers among its documents')} />
      </section>
      <section>
        <h3>Limits for each seed</h3>
        <div className="pair">
          <Limit {...bind('maxPages', 'Page limit')} />
          <Limit {...bind('maxSeconds', 'Time limit (minutes)')} unit={60} />
          <Limit {...bind('maxBytes', 'Size limit (MB)')} unit={MEGABYTE} />
          <Limit {...bind('maxFileBytes', 'Largest file, MB')} unit={MEGABYTE} />
        </div>
        <Limit {...bind('maxPathSegments', 'Limit on parts of a path (/a/b has two)')} />
        <Choice {...bind('repeat', 'Repeat the capture')} options={REPEATS} />
        {of !== 'archive' && <Tick {...bind('paused', 'Paused: pass it over for now')} />}
        {of === 'seeds' && <Tick {...bind('retired', 'Retired: capture it no more')} />}
      </section>
      <section>
        <h3>Pace and access</h3>
        <Amount {...bind('delayMs', 'Seconds between pages')} unit={1000} max={MAX_DELAY_MS / 1000} />
        <div className="pair">
          <Amount {...bind('parallelPages', 'Pages at once')} min={1} max={MAX_PARALLEL_PAGES} />
          <Amount {...bind('retries', 'Retries')} max={10} />
        </div>
        <Choice {...bind('robots', 'The site’s rules for robots')} options={ROBOTS} />
        <Tick {...bind('verifyCertificate', 'Check the site’s certificate')} />
        <Tick {...bind('signIn', 'Use my sign-in')} />
        {of === 'archive' && <Tick {...bind('gzip', 'Compress the WARC files (gzip)')} />}
      </section>
    </div>
  );
}
