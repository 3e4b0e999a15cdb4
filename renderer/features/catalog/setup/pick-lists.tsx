import { Pencil, Plus, Upload } from 'lucide-react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { CatalogSetup } from '../../../../shared/api/catalog.ts';
import { normalizeValues } from '../../../../shared/metadata/elements.ts';
import type { Vocabulary } from '../../../../shared/metadata/template.ts';
import { messageOf } from '../../../../shared/problem.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { uploadFile } from '../../../app/upload.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { RemoveButton } from './remove-button.tsx';

/** Runs a change to the set-up, and shows the note that it returns or its failure. */
export type Run = (work: () => Promise<string | void>) => void;

interface Edited {
  id?: string;
  vocabulary: Vocabulary;
}

async function addList(file: File): Promise<string> {
  const { name, terms, leftOut, isNew } = await api.call('catalog.addVocabulary', { upload: await uploadFile(file) });
  const heading = leftOut.length > 0 ? ` Left out as its heading: “${leftOut.join('”, “')}”.` : '';
  const next = isNew ? 'Choose it as an element’s pick list under Elements.' : 'It has replaced the list of that name.';
  return `“${name}” has ${formatCount(terms, 'term')}.${heading} ${next}`;
}

function ListEditor({ id, vocabulary, run, onClose }: Edited & { run: Run; onClose: () => void }) {
  const [name, setName] = useState(vocabulary.name);
  const [text, setText] = useState(() => vocabulary.terms.map(({ label }) => label).join('\n'));
  const [error, setError] = useState<string>();

  async function save(): Promise<void> {
    // A term that stays is still found by its other names.
    const known = new Map(vocabulary.terms.map((term) => [term.label, term]));
    const terms = normalizeValues(text.split('\n')).map((label) => known.get(label) ?? { label });
    await api.call('catalog.saveVocabulary', { id, vocabulary: { name: name.trim(), terms } });
    run(async () => `“${name.trim()}” has ${formatCount(terms.length, 'term')}.`);
    onClose();
  }

  return (
    <Dialog title="Pick list" onClose={onClose}>
      <input
        aria-label="Name of the list"
        placeholder="Name of the list"
        autoFocus
        maxLength={200}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <textarea
        className="pick-list-terms"
        aria-label="Terms, one on each line"
        placeholder="Terms, one on each line"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {error && <Message kind="problem">{error}</Message>}
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button
          isPrimary
          isDisabled={!name.trim() || !text.trim()}
          onPress={() => void save().catch((failure: unknown) => setError(messageOf(failure)))}
        >
          Save the list
        </Button>
      </footer>
    </Dialog>
  );
}

export function PickLists({ vocabularies, run }: { vocabularies: CatalogSetup['vocabularies']; run: Run }) {
  const [edited, setEdited] = useState<Edited>();

  async function edit({ id, isOwn }: CatalogSetup['vocabularies'][number]): Promise<void> {
    const vocabulary = await api.call('catalog.vocabulary', { id });
    setEdited(isOwn ? { id, vocabulary } : { vocabulary: { ...vocabulary, name: `${vocabulary.name} (ours)` } });
  }

  return (
    <>
      <div className="scroll-box record-table pick-lists">
        <table aria-label="Pick lists">
          <tbody>
            {vocabularies.map((list) => (
              <tr key={list.id}>
                <th scope="row">{list.name}</th>
                <td className="muted">{formatCount(list.terms, 'term')}</td>
                <td>
                  <div className="row">
                    <Button icon={Pencil} onPress={() => run(() => edit(list))}>
                      {list.isOwn ? 'Edit' : 'Edit a copy'}
                    </Button>
                    {list.isOwn && (
                      <RemoveButton
                        name={list.name}
                        onRemove={() => run(() => api.call('catalog.removeVocabulary', { id: list.id }))}
                      />
                    )}
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="row">
        <FileTrigger onSelect={(files) => run(async () => (files?.[0] ? addList(files[0]) : undefined))}>
          <Button icon={Upload}>Add a list from a file…</Button>
        </FileTrigger>
        <Button icon={Plus} onPress={() => setEdited({ vocabulary: { name: '', terms: [] } })}>
          Type a new list
        </Button>
        <span className="muted">A file may be text, CSV, xlsx or SKOS.</span>
      </div>
      {edited && <ListEditor {...edited} run={run} onClose={() => setEdited(undefined)} />}
    </>
  );
}
