// Lets Ctrl+K run a command that belongs to a screen, and that needs that screen's selection or dialogs.
import { useEffect } from 'react';
import { create } from 'zustand';
import { type Destination, goTo, showCaptureView, widenScope } from './navigation.ts';
import { notify } from './notices.tsx';
import { type CaptureView, useApp } from './store.ts';

const SEEDS = { screen: 'seeds' } as const;
const CATALOG = { screen: 'catalog' } as const;

/** `needs` says what is lacking while the screen does not offer the command. */
export const SCREEN_COMMANDS = {
  captureAll: { label: 'Capture all seeds', at: SEEDS, needs: 'Add a seed first.' },
  testSeeds: { label: 'Test the seeds', at: SEEDS, needs: 'Add a seed first.' },
  survey: { label: 'Survey the seeds…', at: SEEDS, needs: 'Add a seed first.' },
  suggest: { label: 'Suggest seeds…', at: SEEDS },
  seedSettings: { label: 'Change the settings of seeds…', at: SEEDS },
  defaults: { label: 'Change the defaults for this archive…', at: SEEDS },
  permission: { label: 'Note a site’s permission…', at: SEEDS, needs: 'Select its seed first.' },
  signIn: { label: 'Sign in to a site…', at: SEEDS, needs: 'Select its seed first.' },
  byHand: { label: 'Record a site by hand', at: SEEDS, needs: 'Select one seed, and let any capture end first.' },
  eraseSeeds: { label: 'Erase seeds for good…', at: SEEDS, needs: 'There is no seed to erase.' },
  chooseColumns: { label: 'Choose the columns of the seeds, or a preset…', at: SEEDS },
  editCollection: {
    label: 'Edit, rename or remove the collection…',
    at: SEEDS,
    needs: 'Choose a collection in the sidebar first.',
  },
  importSeeds: { label: 'Import a spreadsheet of seeds…', at: SEEDS },
  seedsAsXlsx: { label: 'Export the seeds as an Excel workbook', at: SEEDS },
  seedsAsCsv: { label: 'Export the seeds as a CSV file', at: SEEDS },
  importRecords: { label: 'Import a spreadsheet of records…', at: CATALOG },
  redraft: { label: 'Draft all records again', at: CATALOG },
  periodReport: { label: 'Report for a period…', at: { screen: 'overview' } },
  checkReplay: {
    label: 'Check the replay of the capture',
    at: 'findings',
    needs: 'It needs a capture with pages, and no other work under way.',
  },
  patch: { label: 'Patch the capture', at: 'findings', needs: 'No finding can be patched now.' },
  signOff: { label: 'Sign off the capture…', at: 'review', needs: 'It needs a capture that has ended.' },
  saveReport: { label: 'Save the report of the capture…', at: 'report', needs: 'There is no report yet.' },
  saveChanges: { label: 'Save the digest of changes…', at: 'compare', needs: 'Capture a site twice first.' },
  harvestEprints: {
    label: 'Harvest e-prints',
    at: { section: 'eprints' },
    needs: 'Add a site, and let any capture end first.',
  },
  deposit: { label: 'Deposit what is new…', at: { section: 'deposits' }, needs: 'No accepted capture is waiting.' },
  checkFixity: { label: 'Check fixity now', at: { section: 'fixity' }, needs: 'A check is under way.' },
  takeDown: { label: 'Take down a page…', at: { section: 'takedowns' } },
  eraseAddress: { label: 'Erase an address or folder…', at: { section: 'takedowns' } },
} satisfies Record<string, { label: string; at: Destination | CaptureView; needs?: string }>;
export type ScreenCommand = keyof typeof SCREEN_COMMANDS;

const useRequest = create<{ request?: { name: ScreenCommand } }>(() => ({}));

// A request must not be carried out on a later visit to its screen.
useApp.subscribe((now, before) => {
  const keys = ['archive', 'screen', 'sections', 'captureView', 'capture'] as const;
  if (keys.some((key) => now[key] !== before[key])) useRequest.setState({ request: undefined });
});

/** Goes to the command's screen, which runs it once it has loaded. */
export function requestCommand(name: ScreenCommand): void {
  const { at } = SCREEN_COMMANDS[name];
  // A site's page stands in for the overview, and has none of its commands.
  if (name === 'periodReport' && useApp.getState().scope.site) widenScope();
  if (typeof at === 'string') showCaptureView(at);
  else goTo(at);
  useRequest.setState({ request: { name } });
}

/** Offers a screen's commands. One that is `false` cannot be run now, and one that is undefined is still loading. */
export function useScreenCommands(offered: Partial<Record<ScreenCommand, (() => void) | false>>): void {
  const { request } = useRequest();
  const run = request && offered[request.name];
  useEffect(() => {
    if (!request || run === undefined || useRequest.getState().request !== request) return;
    useRequest.setState({ request: undefined });
    const command = SCREEN_COMMANDS[request.name];
    if (run) run();
    else if ('needs' in command) notify({ message: command.needs, isProblem: false });
  });
}
