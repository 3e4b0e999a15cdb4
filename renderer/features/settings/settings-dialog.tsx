import './settings.css';
import { useId, useMemo, useState } from 'react';
import type { Collection } from '../../../shared/api/collections.ts';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { DEFAULT_SETTINGS, effectiveSettings, type OwnSettings } from '../../../shared/api/settings.ts';
import { messageOf } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { collectionFinder, inheritedSettings } from '../../../shared/sheet/collections.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';
import { AddressTrial } from './address-trial.tsx';
import { commonRules, edited } from './draft.ts';
import { Fields } from './fields.tsx';
import { FormerAddresses } from './former-addresses.tsx';
import { faultOf, type KeyedRule, keyed, RuleChain, usable } from './rule-chain.tsx';

interface Props {
  /** With none, the archive's defaults are edited. */
  seeds: ListedSeed[];
  onClose: () => void;
}

/** Writes one layer for each seed, over the rows as they are now: an undo must not take back other edits. */
async function store(seeds: ListedSeed[], layers: OwnSettings[]): Promise<void> {
  if (seeds.length === 0) return api.call('seeds.setDefaults', layers[0] ?? {});
  const byUrl = new Map(seeds.map(({ url }, at) => [url, layers[at]]));
  const rows = (await api.call('seeds.list')).filter(({ url }) => byUrl.has(url));
  await api.call('seeds.change', { remove: [], put: rows.map((row) => ({ ...row, settings: byUrl.get(row.url) })) });
}

function SettingsForm({
  seeds,
  defaults,
  collections,
  onClose,
}: Props & { defaults: OwnSettings; collections: Collection[] }) {
  const formId = useId();
  const isDefaults = seeds.length === 0;
  const [layers] = useState(() => (isDefaults ? [defaults] : seeds.map(({ settings }) => settings)));
  const shared = useMemo(() => commonRules(layers), [layers]);
  const [edits, setEdits] = useState<OwnSettings>({});
  const [rules, setRules] = useState(() => (shared ?? []).map(keyed));
  const [error, setError] = useState<string>();
  const below = useMemo(() => {
    const collectionsOf = collectionFinder(collections);
    return isDefaults ? [DEFAULT_SETTINGS] : seeds.map((seed) => inheritedSettings(defaults, collectionsOf(seed)));
  }, [isDefaults, seeds, defaults, collections]);
  const changed = (layer: OwnSettings) => edited(layer, edits, shared === undefined);

  function changeRules(next: KeyedRule[]) {
    setRules(next);
    setEdits({ ...edits, rules: usable(next) });
  }

  function settingsFor(seed: string) {
    const at = Math.max(
      0,
      seeds.findIndex(({ url }) => url === seed),
    );
    return effectiveSettings(below[at] ?? {}, changed(layers[at] ?? {}));
  }

  async function save() {
    if (Object.keys(edits).length === 0) return onClose();
    await store(seeds, layers.map(changed));
    notify({ message: 'The settings were saved.', isProblem: false, undo: () => store(seeds, layers) });
    onClose();
  }

  return (
    <>
      <p className="muted">
        {isDefaults
          ? 'These hold for every seed of this archive where neither it nor its collection has a setting.'
          : 'Only what you change is saved. Reset takes a setting back to that of the collection or the archive.'}
      </p>
      <form
        id={formId}
        className="settings"
        onSubmit={(event) => {
          event.preventDefault();
          save().catch((failure: unknown) => setError(messageOf(failure)));
        }}
      >
        <Fields
          draft={{ layers, below, edits }}
          of={isDefaults ? 'archive' : 'seeds'}
          onEdit={(more) => setEdits({ ...edits, ...more })}
        />
        <RuleChain
          inherited={commonRules(below) ?? defaults.rules ?? []}
          rules={rules}
          isAdding={shared === undefined}
          onChange={changeRules}
        />
        {seeds.length === 1 && seeds[0] && <FormerAddresses seed={seeds[0]} />}
      </form>
      <AddressTrial seed={seeds[0]?.url ?? ''} isSeedFixed={seeds.length === 1} settingsFor={settingsFor} />
      {error && <Message kind="problem">{error}</Message>}
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button isPrimary type="submit" form={formId} isDisabled={rules.some(faultOf)}>
          Save
        </Button>
      </footer>
    </>
  );
}

function titleFor([first, ...others]: ListedSeed[]): string {
  if (!first) return 'Default settings';
  return `Settings for ${others.length === 0 ? readableUrl(first.url) : formatCount(others.length + 1, 'seed')}`;
}

export function SettingsDialog({ seeds: chosen, onClose }: Props) {
  // The sheet may be read again while the dialog is open.
  const [seeds] = useState(chosen);
  const { value: defaults, error } = useEngine('seeds.defaults');
  const collections = useEngine('collections.list').value;
  if (!(defaults && collections) && !error) return null;
  return (
    <Dialog title={titleFor(seeds)} isWide onClose={onClose}>
      {error && <Message kind="problem">{error}</Message>}
      {defaults && collections && <SettingsForm {...{ seeds, defaults, collections, onClose }} />}
    </Dialog>
  );
}
