import { Copy, Upload } from 'lucide-react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { CatalogSetup } from '../../../../shared/api/catalog.ts';
import type { CatalogSettings } from '../../../../shared/metadata/template.ts';
import { messageOf } from '../../../../shared/problem.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { uploadFile } from '../../../app/upload.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { loadSetup } from '../state.ts';

async function addList(file: File): Promise<string> {
  const { name, terms } = await api.call('catalog.addVocabulary', { upload: await uploadFile(file) });
  return `“${name}” has ${formatCount(terms, 'term')}. Choose it as an element’s pick list above.`;
}

async function copyTemplate(): Promise<string> {
  return `The copy is in use. Change it in a text editor: ${await api.call('catalog.copyTemplate')}`;
}

/** Each choice in this dialog is saved at once. */
export function TemplateDialog({ setup, onClose }: { setup: CatalogSetup; onClose: () => void }) {
  const { template, templates, vocabularies, problems } = setup;
  const [settings, setSettings] = useState(setup.settings);
  const [outcome, setOutcome] = useState<{ note?: string; error?: string }>({});

  function run(work: Promise<string | undefined | void>) {
    work
      .then(async (note) => {
        await loadSetup();
        setOutcome({ note: note ?? undefined });
      })
      .catch((error: unknown) => setOutcome({ error: messageOf(error) }));
  }

  function configure(changes: Partial<CatalogSettings>) {
    const changed = { ...settings, template: template.id, ...changes };
    setSettings(changed);
    run(api.call('catalog.configure', changed));
  }

  return (
    <Dialog title="Template and pick lists" isWide onClose={onClose}>
      <div className="row">
        <select
          aria-label="Template"
          value={template.id}
          onChange={({ target }) => configure({ template: target.value })}
        >
          {templates.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <span className="muted spacer">{template.note}</span>
      </div>
      <div className="scroll-box record-table">
        <table aria-label="Elements">
          <thead>
            <tr>
              <th>Element</th>
              <th>Name in Search</th>
              <th className="narrow">Mandatory</th>
              <th>Pick list</th>
            </tr>
          </thead>
          <tbody>
            {template.elements.map(({ name, label, isMandatory, vocabulary }) => (
              <tr key={name}>
                <td>{label}</td>
                <td className="muted">{name}</td>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`${label} is mandatory`}
                    checked={settings.mandatory[name] ?? isMandatory}
                    onChange={({ target }) =>
                      configure({ mandatory: { ...settings.mandatory, [name]: target.checked } })
                    }
                  />
                </td>
                <td>
                  <select
                    aria-label={`Pick list of ${label}`}
                    value={vocabulary ?? ''}
                    onChange={({ target }) =>
                      configure({ vocabularies: { ...settings.vocabularies, [name]: target.value } })
                    }
                  >
                    <option value="">None</option>
                    {vocabularies.map((list) => (
                      <option key={list.id} value={list.id}>
                        {list.name}
                      </option>
                    ))}
                  </select>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {[...problems, ...(outcome.error ? [outcome.error] : [])].map((problem) => (
        <Message key={problem} kind="problem">
          {problem}
        </Message>
      ))}
      {outcome.note && <p role="status">{outcome.note}</p>}
      <footer>
        <FileTrigger onSelect={(files) => files?.[0] && run(addList(files[0]))}>
          <Button icon={Upload}>Add a list from CSV or SKOS…</Button>
        </FileTrigger>
        <Button
          icon={Copy}
          onPress={() =>
            run(copyTemplate().finally(() => setSettings({ ...settings, mandatory: {}, vocabularies: {} })))
          }
        >
          Copy this template
        </Button>
        <span className="spacer" />
        <Button isPrimary onPress={onClose}>
          Done
        </Button>
      </footer>
    </Dialog>
  );
}
