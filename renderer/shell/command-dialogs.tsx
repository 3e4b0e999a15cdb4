import type { ComponentType } from 'react';
import { messageOf } from '../../shared/problem.ts';
import { formatCount } from '../../shared/quantities.ts';
import { notify } from '../app/notices.tsx';
import { closeDialog, type DialogName, useDialog } from '../app/shown-dialog.ts';
import { useApp } from '../app/store.ts';
import { useKeys } from '../app/use-keys.ts';
import { NewArchiveDialog, OpenArchiveDialog } from '../features/archives/archive-dialogs.tsx';
import { ExportDialog } from '../features/export/export-dialog.tsx';
import { HelpSheet } from '../features/help/help-sheet.tsx';
import { LicencesDialog } from '../features/help/licences-dialog.tsx';
import { ManualDialog } from '../features/help/manual-dialog.tsx';
import { SaveLogDialog } from '../features/help/save-log-dialog.tsx';
import { CollectionDialog } from '../features/programme/collection/collection-dialog.tsx';
import { InstitutionDialog } from '../features/programme/institution-dialog.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { COMMAND_KEYS, closeArchive } from './commands.ts';
import { FaultBoundary } from './faults.tsx';
import { QuickOpen } from './quick-open.tsx';

function StopCaptureDialog({ onClose }: { onClose: () => void }) {
  const waiting = useApp((state) => state.waiting.length);
  return (
    <Dialog title="Stop the capture?" onClose={onClose}>
      <p>Closing the archive stops its capture. All that is captured is kept, and you can resume later.</p>
      {waiting > 0 && <p>{formatCount(waiting, 'waiting capture')} will not be made.</p>}
      <footer>
        <Button onPress={onClose}>Keep capturing</Button>
        <Button isPrimary onPress={closeArchive}>
          Stop and close
        </Button>
      </footer>
    </Dialog>
  );
}

function CommandedExport({ onClose }: { onClose: () => void }) {
  return <ExportDialog format={useDialog().exportFormat} onClose={onClose} />;
}

const DIALOGS: Record<DialogName, ComponentType<{ onClose: () => void }>> = {
  goTo: QuickOpen,
  newCollection: CollectionDialog,
  institution: InstitutionDialog,
  export: CommandedExport,
  newArchive: NewArchiveDialog,
  openArchive: OpenArchiveDialog,
  closeArchive: StopCaptureDialog,
  manual: ManualDialog,
  help: HelpSheet,
  saveLog: SaveLogDialog,
  licences: LicencesDialog,
};

export function CommandDialogs() {
  const { name } = useDialog();
  useKeys(COMMAND_KEYS);
  const Shown = name && DIALOGS[name];
  const onFault = (error: unknown) => {
    closeDialog();
    notify({ message: `Something unexpected went wrong: ${messageOf(error)}`, isProblem: true });
  };
  return (
    <FaultBoundary key={name} onFault={onFault}>
      {Shown && <Shown onClose={closeDialog} />}
    </FaultBoundary>
  );
}
