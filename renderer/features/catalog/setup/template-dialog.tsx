import { useRef, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { flushSync } from 'react-dom';
import type { CatalogSetup } from '../../../../shared/api/catalog.ts';
import type { TemplateElement, TemplateFile } from '../../../../shared/metadata/template.ts';
import { messageOf } from '../../../../shared/problem.ts';
import { api } from '../../../app/api.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { loadSetup } from '../state.ts';
import { AddElement } from './add-element.tsx';
import { ElementRows } from './element-rows.tsx';
import { PickLists, type Run } from './pick-lists.tsx';
import { RemoveButton } from './remove-button.tsx';

/** One of Stillweb's own templates is never changed. It becomes the archive's own under another name. */
function nameOfCopy({ template, templates }: CatalogSetup): string {
  const stem = template.name.slice(0, 80);
  let name = `${stem} (ours)`;
  for (let number = 2; templates.some((other) => other.name === name); number++) name = `${stem} (ours, ${number})`;
  return name;
}

/** The choice of a template and changes to the lists are saved at once. Changes to the template wait for Save. */
export function TemplateDialog({ setup, onClose }: { setup: CatalogSetup; onClose: () => void }) {
  const { template, templates, vocabularies, problems, settings, fault } = setup;
  const [edited, setEdited] = useState<TemplateFile>();
  const [outcome, setOutcome] = useState<{ note?: string; error?: string }>({});
  const panel = useRef<HTMLDivElement>(null);
  const isOwn = !fault && templates.some((one) => one.id === template.id && one.isOwn);
  const shown = edited ?? template;
  const isComplete = [shown.name, ...shown.elements.map(({ label }) => label)].every((text) => text.trim());

  const run: Run = (work) => {
    work()
      .then(async (note) => {
        await loadSetup();
        setOutcome({ note: note ?? undefined });
      })
      .catch((error: unknown) => setOutcome({ error: messageOf(error) }));
  };

  function change(changes: Partial<TemplateFile>) {
    const start = isOwn ? template : { name: nameOfCopy(setup), elements: template.elements };
    setEdited({ ...(edited ?? start), ...changes });
  }

  function add(element: TemplateElement) {
    flushSync(() => change({ elements: [...shown.elements, element] }));
    panel.current?.querySelector('tbody tr:last-child')?.scrollIntoView({ block: 'nearest' });
  }

  async function save({ name, note, elements }: TemplateFile) {
    // A list may have been removed since it was chosen.
    const existing = (id: string | undefined) => vocabularies.find((list) => list.id === id)?.id;
    const tidy = elements.map((one) => ({ ...one, label: one.label.trim(), vocabulary: existing(one.vocabulary) }));
    const id = isOwn ? template.id : undefined;
    await api.call('catalog.saveTemplate', { id, template: { name: name.trim(), note, elements: tidy } });
    await loadSetup();
    onClose();
  }

  function closeUnlessEdited() {
    if (edited) setOutcome({ error: 'The template is not saved yet. Choose Save or Discard.' });
    else onClose();
  }

  return (
    <Dialog title="Template and pick lists" isWide onClose={closeUnlessEdited}>
      <Tabs className="template-editor">
        <TabList className="tabs" aria-label="What to set up">
          <Tab id="elements">Elements</Tab>
          <Tab id="lists">Pick lists</Tab>
        </TabList>
        <TabPanel id="elements" ref={panel}>
          <div className="row">
            <select
              aria-label="Template"
              disabled={edited !== undefined}
              value={fault ? '' : template.id}
              onChange={({ target: { value } }) =>
                run(() => api.call('catalog.configure', { ...settings, template: value }))
              }
            >
              {fault && <option value="">Choose a template…</option>}
              {templates.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
            {isOwn || edited ? (
              <label className="row muted spacer">
                {isOwn ? 'Name' : 'Save as'}
                <input maxLength={100} value={shown.name} onChange={({ target }) => change({ name: target.value })} />
              </label>
            ) : (
              <span className="muted spacer">{template.note}</span>
            )}
            {isOwn && !edited && (
              <RemoveButton
                key={template.id}
                name={template.name}
                onRemove={() => run(() => api.call('catalog.removeTemplate', { id: template.id }))}
              />
            )}
          </div>
          <ElementRows
            elements={shown.elements}
            vocabularies={vocabularies}
            onChange={(elements) => change({ elements })}
          />
          <AddElement elements={shown.elements} known={setup.elements} onAdd={add} />
        </TabPanel>
        <TabPanel id="lists">
          <PickLists vocabularies={vocabularies} run={run} />
        </TabPanel>
      </Tabs>
      {[...problems, ...(outcome.error ? [outcome.error] : [])].map((problem) => (
        <Message key={problem} kind="problem">
          {problem}
        </Message>
      ))}
      <footer className="row">
        <span className="spacer" role="status">
          {outcome.note}
        </span>
        {edited && <Button onPress={onClose}>Discard</Button>}
        <Button isPrimary isDisabled={!isComplete} onPress={() => (edited ? run(() => save(edited)) : onClose())}>
          {edited ? 'Save' : 'Done'}
        </Button>
      </footer>
    </Dialog>
  );
}
