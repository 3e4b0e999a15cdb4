import { FilePlus, ListChecks, Redo2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { CatalogSetup } from '../../../shared/api/catalog.ts';
import type { Destination } from '../../../shared/api/files.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { notePlace } from '../../app/place.ts';
import { reloadRecords } from '../../app/queries.ts';
import { SaveDialog } from '../../app/save-dialog.tsx';
import { useScreenCommands } from '../../app/screen-commands.ts';
import { useApp } from '../../app/store.ts';
import { pickFiles } from '../../app/upload.ts';
import { undoKeys, useKeys } from '../../app/use-keys.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { ExportDialog } from '../export/export-dialog.tsx';
import { BulkDialog } from './bulk-dialog.tsx';
import { addLocalFiles } from './files.ts';
import { HAND_OVER_TYPES, openHandOvers } from './hand-over/open.ts';
import { saveAll } from './record/draft.ts';
import { SheetDialog } from './sheet-dialog.tsx';
import { TemplateDialog } from './setup/template-dialog.tsx';
import { type CatalogDialog, loadSetup, useCatalog } from './state.ts';
import { revertLast } from './undo.ts';

export function showCatalogDialog(dialog: CatalogDialog): void {
  const place = notePlace();
  attempt(
    Promise.all([saveAll(), dialog === 'template' && loadSetup()]).then(() => {
      if (!place.isOnScreen()) return;
      useCatalog.setState({ dialog });
      useApp.setState({ screen: 'catalog' });
    }),
  );
}

async function saveChanges(to: Destination): Promise<string> {
  const { path, records, withheld, own } = await api.call('handOver.saveChanges', to);
  const kept = withheld > 0 ? ` Those to ${formatCount(withheld, 'restricted record')} are withheld.` : '';
  const stay = own > 0 ? ` Those to ${formatCount(own, 'record')} of your own stay here.` : '';
  return `The changes to ${formatCount(records, 'record')} are in ${path}.${kept}${stay}`;
}

/** `chosen` is the ticked records, or else all that the filter finds. It is undefined until the filter has been read. */
export function CatalogTools({ setup, chosen }: { setup: CatalogSetup; chosen: number[] | undefined }) {
  const { undoable, redoable, dialog } = useCatalog();
  const [sheet, setSheet] = useState<File>();
  const close = () => useCatalog.setState({ dialog: undefined });
  const undo = () => attempt(revertLast('undoable'));
  const redo = () => attempt(revertLast('redoable'));
  useKeys(undoKeys(undo, redo));

  async function importSheet() {
    const [file] = await pickFiles('.xlsx,.csv,.tsv,.txt');
    if (!file) return;
    await saveAll();
    setSheet(file);
  }

  const redraft = () => attempt(api.call('catalog.redraft', {}).then(reloadRecords));
  useScreenCommands({ importRecords: () => attempt(importSheet()), redraft });

  return (
    <>
      <IconButton icon={Undo2} label="Undo" isDisabled={undoable.length === 0} onPress={undo} />
      <IconButton icon={Redo2} label="Redo" isDisabled={redoable.length === 0} onPress={redo} />
      <Button icon={ListChecks} isDisabled={!chosen?.length} onPress={() => showCatalogDialog('bulk')}>
        Bulk edit…
      </Button>
      <IconButton icon={FilePlus} label="Add files…" onPress={() => attempt(pickFiles('', true).then(addLocalFiles))} />
      <MoreMenu
        label="More for the catalog"
        commands={[
          {
            label: 'Hand over to a colleague…',
            isDisabled: !chosen?.length,
            run: () => showCatalogDialog('handover'),
          },
          { label: 'Send my changes back…', run: () => showCatalogDialog('changes') },
          {
            label: 'Open a hand-over or changes…',
            run: () => attempt(pickFiles(HAND_OVER_TYPES, true).then(openHandOvers)),
          },
          { label: 'Export records…', isDisabled: !chosen?.length, run: () => showCatalogDialog('xlsx') },
          { label: 'Import a spreadsheet of records…', run: () => attempt(importSheet()) },
          {
            label: 'Template and pick lists…',
            run: () => showCatalogDialog('template'),
          },
          { label: 'Draft all records again', run: redraft },
        ]}
      />
      {dialog === 'bulk' && chosen && <BulkDialog numbers={chosen} template={setup.template} onClose={close} />}
      {dialog === 'template' && <TemplateDialog setup={setup} onClose={close} />}
      {(dialog === 'handover' || dialog === 'xlsx') && chosen && (
        <ExportDialog
          format={dialog}
          chosen={{ label: formatCount(chosen.length, 'chosen record'), choice: { records: chosen.map(String) } }}
          onClose={close}
        />
      )}
      {dialog === 'changes' && (
        <SaveDialog
          title="Send my changes back"
          name={`Changes to ${useApp.getState().archive?.name}`}
          save={saveChanges}
          onClose={close}
        >
          <p>
            This saves a small file. Send it to the colleague who handed the records over, who opens it under Catalog.
          </p>
        </SaveDialog>
      )}
      {sheet && <SheetDialog file={sheet} template={setup.template} onClose={() => setSheet(undefined)} />}
    </>
  );
}
