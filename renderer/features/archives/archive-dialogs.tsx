import { useState } from 'react';
import type { ArchiveInfo } from '../../../shared/api/archives.ts';
import type { Preset } from '../../../shared/api/sheet.ts';
import { messageOf } from '../../../shared/problem.ts';
import { api } from '../../app/api.ts';
import { FolderChooser, useDefaultFolder } from '../../app/folder-chooser.tsx';
import { enterArchive } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';
import { NameField } from '../../ui/name-field.tsx';
import { PresetField } from './preset-field.tsx';

interface Props {
  onClose: () => void;
}

function useArchiveForm() {
  const usual = useDefaultFolder();
  const [typed, setPath] = useState<string>();
  const [error, setError] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  function enter(opening: Promise<ArchiveInfo>) {
    setBusy(true);
    opening
      .then((archive) => enterArchive(archive))
      .catch((failure: unknown) => {
        setError(messageOf(failure));
        setBusy(false);
      });
  }
  return { path: typed ?? usual ?? '', setPath, error, isBusy, enter };
}

function Ending({ form, action, onClose }: Props & { form: ReturnType<typeof useArchiveForm>; action: string }) {
  return (
    <>
      {form.error && <Message kind="problem">{form.error}</Message>}
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button isPrimary type="submit" isDisabled={form.isBusy}>
          {form.isBusy ? 'Opening…' : action}
        </Button>
      </footer>
    </>
  );
}

/** `start` is given when a file is waiting to go into the archive. */
export function NewArchiveDialog({ start, onClose }: Props & { start?: { name: string; onOther: () => void } }) {
  const form = useArchiveForm();
  const [name, setName] = useState(start?.name ?? '');
  const [preset, setPreset] = useState<Preset>('oclc');
  return (
    <Dialog title={start ? 'New archive for this file' : 'New archive'} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          form.enter(api.call('archives.create', { parent: form.path, name, preset }));
        }}
      >
        <NameField label="Name" value={name} onChange={setName} maxLength={120} placeholder="Election sites 2027" />
        <FolderChooser label="Keep it in" path={form.path} onChange={form.setPath} />
        <PresetField value={preset} onChange={setPreset} />
        {start && (
          <p>
            <button type="button" className="link" onClick={start.onOther}>
              Put it into an archive that I have
            </button>
          </p>
        )}
        <Ending form={form} action="Create" onClose={onClose} />
      </form>
    </Dialog>
  );
}

export function OpenArchiveDialog({ onClose }: Props) {
  const form = useArchiveForm();
  const open = (path: string) => form.enter(api.call('archives.open', { path }));
  return (
    <Dialog title="Open an archive" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          open(form.path);
        }}
      >
        <FolderChooser label="Folder" path={form.path} onChange={form.setPath} onArchive={open} />
        <Ending form={form} action="Open" onClose={onClose} />
      </form>
    </Dialog>
  );
}
