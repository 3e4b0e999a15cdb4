import '../../settings/settings.css';
import '../programme.css';
import { useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { collection, type ListedCollection, MAX_COLLECTION_NAME } from '../../../../shared/api/collections.ts';
import { effectiveSettings, type OwnSettings } from '../../../../shared/api/settings.ts';
import { messageOf } from '../../../../shared/problem.ts';
import { api } from '../../../app/api.ts';
import { goTo } from '../../../app/navigation.ts';
import { notify } from '../../../app/notices.tsx';
import { useEngine } from '../../../app/queries.ts';
import { useApp } from '../../../app/store.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { NameField } from '../../../ui/name-field.tsx';
import { edited } from '../../settings/draft.ts';
import { Fields } from '../../settings/fields.tsx';
import { faultOf, keyed, RuleChain, usable } from '../../settings/rule-chain.tsx';
import { MemberList } from './member-list.tsx';
import { AccessFields, RecordFields } from './record-fields.tsx';
import { RemoveCollectionDialog } from './remove-dialog.tsx';

interface Props {
  /** Without a name, a collection is made. */
  name?: string;
  /** A new collection starts with these seeds. */
  seeds?: string[];
  /** The dialog opens on this part. */
  part?: 'record' | 'settings';
  onClose: () => void;
}

interface FormProps extends Omit<Props, 'name'> {
  stored: ListedCollection | undefined;
  defaults: OwnSettings;
}

function CollectionForm({ stored: given, seeds = [], part, defaults, onClose }: FormProps) {
  // The list is loaded again on every change of the archive, and lacks the collection once it is renamed.
  const [stored] = useState(given);
  const [draft, setDraft] = useState(stored ?? collection.parse({ name: '' }));
  const [members, setMembers] = useState(new Set(stored?.seeds ?? seeds));
  const [edits, setEdits] = useState<OwnSettings>({});
  const [rules, setRules] = useState(() => (draft.settings.rules ?? []).map(keyed));
  const [isRemoving, setRemoving] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const [error, setError] = useState<string>();
  const below = effectiveSettings(defaults);

  async function save() {
    const before = new Set(stored?.seeds);
    const name = await api.call('collections.save', {
      ...draft,
      settings: edited(draft.settings, { ...edits, rules: usable(rules) }, false),
      replaces: stored?.name,
      join: [...members].filter((url) => !before.has(url)),
      leave: [...before].filter((url) => !members.has(url)),
    });
    const { scope, screen } = useApp.getState();
    if (!stored && screen !== 'seeds') goTo({ collection: name });
    else if (!stored || scope.collection === stored.name) useApp.setState({ scope: { collection: name, site: null } });
    notify({ message: `The collection “${name}” was saved.`, isProblem: false });
    onClose();
  }

  return (
    <Dialog title={stored ? `Collection “${stored.name}”` : 'New collection'} isWide onClose={onClose}>
      <form
        className="collection-form"
        onSubmit={(event) => {
          event.preventDefault();
          setSaving(true);
          save().catch((failure: unknown) => {
            setError(messageOf(failure));
            setSaving(false);
          });
        }}
      >
        <Tabs defaultSelectedKey={part}>
          <TabList className="tabs" aria-label="Parts of the collection">
            <Tab id="record">Record and access</Tab>
            <Tab id="sites">
              Sites <span className="muted">{members.size.toLocaleString('en')}</span>
            </Tab>
            <Tab id="settings">Settings and schedule</Tab>
          </TabList>
          <TabPanel id="record" className="collection-part fields">
            <div className="whole">
              <NameField
                label="Name"
                value={draft.name}
                maxLength={MAX_COLLECTION_NAME}
                onChange={(name) => setDraft({ ...draft, name })}
              />
            </div>
            <RecordFields record={draft.record} onChange={(record) => setDraft({ ...draft, record })} />
            <AccessFields access={draft.access} onChange={(access) => setDraft({ ...draft, access })} />
          </TabPanel>
          <TabPanel id="sites" className="collection-part member-part">
            <MemberList members={members} onChange={setMembers} />
          </TabPanel>
          <TabPanel id="settings" className="collection-part">
            <p className="muted">These hold for each of its seeds that has no setting of its own.</p>
            <Fields
              draft={{ layers: [draft.settings], below: [below], edits }}
              of="collection"
              onEdit={(more) => setEdits({ ...edits, ...more })}
            />
            <RuleChain inherited={below.rules} rules={rules} isAdding={false} onChange={setRules} />
          </TabPanel>
        </Tabs>
        {error && <Message kind="problem">{error}</Message>}
        <footer>
          {stored && <Button onPress={() => setRemoving(true)}>Remove…</Button>}
          <span className="spacer" />
          <Button onPress={onClose}>Cancel</Button>
          <Button isPrimary type="submit" isDisabled={isSaving || rules.some(faultOf)}>
            Save
          </Button>
        </footer>
      </form>
      {stored && isRemoving && (
        <RemoveCollectionDialog collection={stored} onRemoved={onClose} onClose={() => setRemoving(false)} />
      )}
    </Dialog>
  );
}

export function CollectionDialog({ name, ...props }: Props) {
  const collections = useEngine('collections.list').value;
  const defaults = useEngine('seeds.defaults').value;
  if (!collections || !defaults) return null;
  return <CollectionForm {...props} stored={collections.find((one) => one.name === name)} defaults={defaults} />;
}
