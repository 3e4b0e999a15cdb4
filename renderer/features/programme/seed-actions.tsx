import { Play } from 'lucide-react';
import { useState } from 'react';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { attempt } from '../../app/notices.tsx';
import { promptForOperator } from '../../app/operator-prompt.ts';
import { startCapture } from '../../app/start-capture.ts';
import { useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { ExportDialog } from '../export/export-dialog.tsx';
import { SettingsDialog } from '../settings/settings-dialog.tsx';
import { SuggestDialog } from '../survey/suggest-dialog.tsx';
import { SurveyDialog } from '../survey/survey-dialog.tsx';
import { EraseSeedDialog } from '../withdrawal/erase-dialogs.tsx';
import { SignInDialog } from './sign-in-dialog.tsx';

interface Props {
  selection: ListedSeed[];
  all: ListedSeed[];
  refresh: () => void;
}

type Opened = { dialog: 'settings' | 'survey' | 'suggest' | 'signIn' | 'export' | 'erase'; seeds: ListedSeed[] };

/** Shows the actions on the selected rows of the spreadsheet, or on all rows if none is selected. */
export function SeedActions({ selection, all, refresh }: Props) {
  const [opened, setOpened] = useState<Opened>();
  const isBusy = useRunningCrawl() !== undefined;
  const chosen = selection.length > 0 ? selection : all;
  const active = all.filter(({ settings }) => !settings.retired);
  const urls = (selection.length > 0 ? selection : active).map(({ url }) => url);
  const cannotStart = urls.length === 0;
  const dialog = { onClose: () => setOpened(undefined), onSaved: refresh };
  const openOnline = (next: Opened) => attempt(promptForOperator().then((goOn) => goOn && setOpened(next)));

  return (
    <>
      <Button onPress={() => openOnline({ dialog: 'suggest', seeds: selection })}>Suggest seeds</Button>
      <Button isDisabled={chosen.length === 0} onPress={() => openOnline({ dialog: 'survey', seeds: chosen })}>
        Survey
      </Button>
      <Button onPress={() => setOpened({ dialog: 'settings', seeds: selection })}>Settings</Button>
      <Button isDisabled={cannotStart} onPress={() => attempt(startCapture(urls, 'test'))}>
        Test
      </Button>
      <Button isPrimary icon={Play} isDisabled={cannotStart} onPress={() => attempt(startCapture(urls))}>
        {selection.length > 0 ? `Capture ${formatCount(selection.length, 'seed')}` : 'Capture all'}
      </Button>
      <MoreMenu
        label="More to do with seeds"
        commands={[
          {
            label: 'Capture all seeds',
            isDisabled: active.length === 0,
            run: () => attempt(startCapture(active.map(({ url }) => url))),
          },
          {
            label: 'Sign in…',
            isDisabled: selection.length === 0 && all.length !== 1,
            run: () => setOpened({ dialog: 'signIn', seeds: chosen }),
          },
          {
            label: 'Record by hand',
            isDisabled: isBusy || urls.length !== 1,
            run: () => attempt(startCapture(urls, 'byHand')),
          },
          {
            label: 'Export captures…',
            isDisabled: chosen.length === 0,
            run: () => setOpened({ dialog: 'export', seeds: chosen }),
          },
          {
            label: 'Erase seed for good…',
            isDisabled: chosen.length === 0,
            run: () => setOpened({ dialog: 'erase', seeds: chosen }),
          },
          { label: 'Defaults for this archive…', run: () => setOpened({ dialog: 'settings', seeds: [] }) },
          { label: 'Who is capturing…', run: () => attempt(promptForOperator({ again: true })) },
        ]}
      />
      {opened?.dialog === 'settings' && <SettingsDialog seeds={opened.seeds} {...dialog} />}
      {opened?.dialog === 'survey' && <SurveyDialog seeds={opened.seeds} {...dialog} />}
      {opened?.dialog === 'suggest' && <SuggestDialog home={opened.seeds[0]?.url ?? ''} {...dialog} />}
      {opened?.dialog === 'export' && (
        <ExportDialog
          chosen={{
            label: formatCount(opened.seeds.length, 'seed'),
            choice: { seeds: opened.seeds.map(({ url }) => url) },
          }}
          onClose={dialog.onClose}
        />
      )}
      {opened?.dialog === 'erase' && (
        <EraseSeedDialog seeds={opened.seeds.map(({ url }) => url)} onClose={dialog.onClose} />
      )}
      {opened?.dialog === 'signIn' && <SignInDialog seeds={opened.seeds.map(({ url }) => url)} {...dialog} />}
    </>
  );
}
