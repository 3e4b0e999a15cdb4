import { useState } from 'react';
import type { Template } from '../../../shared/metadata/template.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { uploadFile } from '../../app/upload.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';
import { useLoaded } from '../../ui/queries.ts';
import { PreviewCount, PreviewNotes, PreviewTable } from './change-preview.tsx';
import { registerEdit } from './undo.ts';
import { reachWords } from './words.ts';

/** Shows what an edited spreadsheet of records would change and pass over, and then applies it. */
export function SheetDialog({ file, template, onClose }: { file: File; template: Template; onClose: () => void }) {
  const [isBusy, setBusy] = useState(false);
  const { value: preview, error } = useLoaded('sheetPreview', [file.name, file.lastModified], async () =>
    api.call('catalog.previewSheet', { upload: await uploadFile(file) }),
  );

  async function apply() {
    setBusy(true);
    try {
      const applied = await api.call('catalog.importSheet', { upload: await uploadFile(file) });
      registerEdit(applied, `${formatCount(applied.chosen, 'row')} read. Changed: ${reachWords(applied)}.`);
      onClose();
    } finally {
      setBusy(false);
    }
  }

  return (
    <Dialog title={`Import ${file.name}`} isWide onClose={onClose}>
      {error ? <Message kind="problem">{error}</Message> : <PreviewTable preview={preview} template={template} />}
      <PreviewNotes notes={preview?.notes ?? []} />
      <footer className="row">
        <PreviewCount preview={preview} />
        <Button onPress={onClose}>Cancel</Button>
        <Button isPrimary isDisabled={!preview?.records || isBusy} onPress={() => attempt(apply())}>
          Apply
        </Button>
      </footer>
    </Dialog>
  );
}
