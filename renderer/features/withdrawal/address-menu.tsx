import { useState } from 'react';
import { MoreMenu } from '../../ui/menu.tsx';
import { EraseAddressDialog } from './erase-dialogs.tsx';
import { TakedownDialog } from './takedown-dialog.tsx';

const DIALOGS = { takedown: TakedownDialog, erase: EraseAddressDialog };

/** Offers to take down or erase the address that replay or a record shows. */
export function AddressMenu({ label, url }: { label: string; url: string | undefined }) {
  // The address is kept, as a replayed page may move on behind the dialog.
  const [opened, setOpened] = useState<{ dialog: keyof typeof DIALOGS; url: string }>();
  const command = (text: string, dialog: keyof typeof DIALOGS) => ({
    label: text,
    isDisabled: !url,
    run: () => url && setOpened({ dialog, url }),
  });
  const Shown = opened && DIALOGS[opened.dialog];
  return (
    <>
      <MoreMenu label={label} commands={[command('Take down…', 'takedown'), command('Erase for good…', 'erase')]} />
      {Shown && <Shown url={opened.url} onClose={() => setOpened(undefined)} />}
    </>
  );
}
