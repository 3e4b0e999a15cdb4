import { type ReactNode, useState } from 'react';
import type { Destination } from '../../shared/api/files.ts';
import { messageOf } from '../../shared/problem.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Message } from '../ui/feedback.tsx';
import { NameField } from '../ui/name-field.tsx';
import { FolderChooser, useDefaultFolder } from './folder-chooser.tsx';
import { notify } from './notices.tsx';
import { prefer, usePreferences } from './preferences.ts';

interface Props {
  title: string;
  /** The name has no extension, since the engine adds that. */
  name: string;
  /** Writes the file, and returns what to tell the user. */
  save: (to: Destination) => Promise<string>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks where the engine should write a file. The work goes on if the dialog is closed. */
export function SaveDialog({ title, save, onClose, children, ...suggested }: Props) {
  const usual = useDefaultFolder();
  const [typed, setFolder] = useState(usePreferences.getState().saveFolder);
  const [typedName, setName] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const [dialog] = useState({ isOpen: true });
  const name = typedName ?? suggested.name;
  const folder = typed ?? usual ?? '';

  function close() {
    if (dialog.isOpen) onClose();
    Object.assign(dialog, { isOpen: false });
  }

  async function submit() {
    setBusy(true);
    try {
      notify({ message: await save({ folder, name }), isProblem: false });
      prefer('saveFolder', folder);
      close();
    } catch (failure) {
      if (dialog.isOpen) setError(messageOf(failure));
      else notify({ message: messageOf(failure), isProblem: true });
      setBusy(false);
    }
  }

  return (
    <Dialog title={title} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        {children}
        <NameField label="File name" value={name} onChange={setName} />
        <FolderChooser label="Save it in" path={folder} onChange={setFolder} />
        {error && <Message kind="problem">{error}</Message>}
        <footer>
          <Button onPress={close}>{isBusy ? 'Go on in the background' : 'Cancel'}</Button>
          <Button isPrimary type="submit" isDisabled={isBusy}>
            {isBusy ? 'Saving…' : 'Save'}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
