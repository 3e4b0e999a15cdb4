import { Play } from 'lucide-react';
import { useState } from 'react';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { attempt } from '../../app/notices.tsx';
import { promptForOperator } from '../../app/operator-prompt.ts';
import { notePlace } from '../../app/place.ts';
import { usePreferences } from '../../app/preferences.ts';
import { useScreenCommands } from '../../app/screen-commands.ts';
import { startCapture } from '../../app/start-capture.ts';
import { useApp, useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { ExportDialog } from '../export/export-dialog.tsx';
import { ADD_SEEDS_FORM } from '../seeds/add-seeds.tsx';
import { afterPendingEdits, useRows } from '../seeds/grid/rows.ts';
import { SettingsDialog } from '../settings/settings-dialog.tsx';
import { SuggestDialog } from '../survey/suggest-dialog.tsx';
import { SurveyDialog } from '../survey/survey-dialog.tsx';
import { EraseSeedDialog } from '../withdrawal/erase-dialogs.tsx';
import { CollectionDialog } from './collection/collection-dialog.tsx';
import { InstitutionDialog } from './institution-dialog.tsx';
import { PermissionDialog } from './permission-dialog.tsx';
import { SignInDialog } from './sign-in-dialog.tsx';

interface Props {
  selection: ListedSeed[];
  all: ListedSeed[];
}

interface Opened {
  dialog:
    | 'settings'
    | 'permission'
    | 'collection'
    | 'collectionSettings'
    | 'newCollection'
    | 'institution'
    | 'survey'
    | 'suggest'
    | 'signIn'
    | 'export'
    | 'erase';
  seeds: ListedSeed[];
}

/** An address or a permission that has only just been typed must reach the engine first. */
function start(urls: string[], kind?: 'test' | 'byHand'): void {
  const place = notePlace();
  attempt(afterPendingEdits(async () => {}).then(() => startCapture(urls, kind, place)));
}

/** Refused lines stay in the address box, so its text counts only if it has changed since the rows were selected. */
function useIsTyping(selection: ListedSeed[]): boolean {
  const draft = usePreferences((state) => state.seedDraft);
  const selected = selection.map(({ url }) => url).join('\n');
  const [atSelection, setAtSelection] = useState({ selected, draft });
  if (atSelection.selected !== selected) setAtSelection({ selected, draft });
  return draft.trim() !== '' && (selection.length === 0 || draft !== atSelection.draft);
}

/** Shows the actions on the selected rows of the spreadsheet, or on all rows if none is selected. */
export function SeedActions({ selection, all }: Props) {
  const [opened, setOpened] = useState<Opened>();
  const isBusy = useRunningCrawl() !== undefined;
  const collection = useApp((state) => state.scope.collection);
  const isSite = useApp((state) => state.scope.site !== null);
  const isTyping = useIsTyping(selection);
  const chosen = selection.length > 0 ? selection : all;
  const active = all.filter(({ settings }) => !settings.retired);
  const urls = (selection.length > 0 ? selection : active).map(({ url }) => url);
  const cannotStart = urls.length === 0;
  const dialog = { onClose: () => setOpened(undefined) };
  const openOnline = (next: Opened) => attempt(promptForOperator().then((goOn) => goOn && setOpened(next)));

  /** With no row selected, the settings are those of what the screen is narrowed to. */
  function openSettings() {
    const isOfCollection = selection.length === 0 && collection !== null;
    setOpened({ dialog: isOfCollection ? 'collectionSettings' : 'settings', seeds: isSite ? chosen : selection });
  }

  const isLoaded = useRows((state) => state.isLoaded);
  const isChosen = selection.length > 0 || all.length === 1;
  const opener = (name: Opened['dialog'], seeds: ListedSeed[]) => () => setOpened({ dialog: name, seeds });
  const commands = {
    captureAll: active.length > 0 && (() => start(active.map(({ url }) => url))),
    testSeeds: !cannotStart && (() => start(urls, 'test')),
    survey: chosen.length > 0 && (() => openOnline({ dialog: 'survey', seeds: chosen })),
    suggest: () => openOnline({ dialog: 'suggest', seeds: selection }),
    seedSettings: openSettings,
    editCollection: collection !== null && opener('collection', []),
    defaults: opener('settings', []),
    permission: isChosen && opener('permission', chosen),
    signIn: isChosen && opener('signIn', chosen),
    byHand: !isBusy && urls.length === 1 && (() => start(urls, 'byHand')),
    eraseSeeds: chosen.length > 0 && opener('erase', chosen),
  };
  useScreenCommands(isLoaded ? commands : {});
  const item = (label: string, run: (() => void) | false) => ({ label, isDisabled: !run, run: () => run && run() });

  const capture = isTyping
    ? ({ type: 'submit', form: ADD_SEEDS_FORM, children: 'Capture' } as const)
    : {
        isDisabled: cannotStart,
        onPress: () => start(urls),
        children: selection.length > 0 ? `Capture ${formatCount(selection.length, 'seed')}` : 'Capture all',
      };

  return (
    <>
      <Button onPress={commands.suggest}>Suggest seeds</Button>
      <Button isDisabled={!commands.survey} onPress={commands.survey || undefined}>
        Survey
      </Button>
      <Button onPress={openSettings}>Settings</Button>
      <Button isDisabled={cannotStart} onPress={commands.testSeeds || undefined}>
        Test
      </Button>
      <Button isPrimary icon={Play} {...capture} />
      <MoreMenu
        label="More to do with seeds"
        commands={[
          item('Capture all seeds', commands.captureAll),
          item('Permission…', commands.permission),
          item('New collection…', opener('newCollection', selection)),
          item('Sign in…', commands.signIn),
          item('Record by hand', commands.byHand),
          item('Export captures…', chosen.length > 0 && opener('export', chosen)),
          item('Erase seed for good…', commands.eraseSeeds),
          item('Defaults for this archive…', commands.defaults),
          item('Who keeps this archive…', opener('institution', [])),
          { label: 'Who is capturing…', run: () => attempt(promptForOperator({ again: true })) },
        ]}
      />
      {opened?.dialog === 'settings' && <SettingsDialog seeds={opened.seeds} {...dialog} />}
      {opened?.dialog === 'permission' && <PermissionDialog seeds={opened.seeds} {...dialog} />}
      {opened?.dialog === 'collection' && <CollectionDialog name={collection ?? undefined} {...dialog} />}
      {opened?.dialog === 'collectionSettings' && (
        <CollectionDialog name={collection ?? undefined} part="settings" {...dialog} />
      )}
      {opened?.dialog === 'newCollection' && (
        <CollectionDialog seeds={opened.seeds.map(({ url }) => url)} {...dialog} />
      )}
      {opened?.dialog === 'institution' && <InstitutionDialog {...dialog} />}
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
