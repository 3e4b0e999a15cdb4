// Lists all that Ctrl+K can do, apart from going to a site, a record or a saved search.
import { COMMANDS, type Command } from '../../shared/api/window.ts';
import { api } from '../app/api.ts';
import { goTo, screenOf, showCaptureView, widenScope } from '../app/navigation.ts';
import { attempt } from '../app/notices.tsx';
import { promptForOperator } from '../app/operator-prompt.ts';
import { prefer } from '../app/preferences.ts';
import { requestCommand, SCREEN_COMMANDS, type ScreenCommand } from '../app/screen-commands.ts';
import { showExport } from '../app/shown-dialog.ts';
import type { CaptureView, Screen, Section } from '../app/store.ts';
import { pickFiles } from '../app/upload.ts';
import { VIEW_LABELS } from '../features/captures/capture-page.tsx';
import { stopCapture } from '../features/captures/running-job.tsx';
import { showCatalogDialog } from '../features/catalog/catalog-tools.tsx';
import { addLocalFiles } from '../features/catalog/files.ts';
import { HAND_OVER_TYPES, openHandOvers } from '../features/catalog/hand-over/open.ts';
import { EVERYTHING, openQueue } from '../features/catalog/state.ts';
import { openLogs } from '../features/quality/report/opened-logs.ts';
import { importDropped } from '../features/add/import/importing.ts';
import { runCommand } from './commands.ts';
import { SCREENS } from './screens.tsx';
import { SECTIONS } from './sections.tsx';

export interface ListedCommand {
  label: string;
  /** These words find it too. */
  also?: string;
  run: () => void;
}

const OF_THE_MENUS: Command[] = [
  'newCollection',
  'institution',
  'newArchive',
  'openArchive',
  'closeArchive',
  'manual',
  'help',
  'saveLog',
  'licences',
];

function withFiles(accept: string, take: (files: File[]) => Promise<unknown>): () => void {
  return () => attempt(pickFiles(accept, true).then((files) => (files.length > 0 ? take(files) : undefined)));
}

function places(): ListedCommand[] {
  return [
    ...Object.entries(SCREENS).map(([screen, { label }]) => ({
      label: `Go to ${label}`,
      run: () => runCommand(screen as Screen),
    })),
    { label: 'Go to the latest capture', also: 'captures', run: () => goTo({ capture: null }) },
    ...Object.entries(VIEW_LABELS).map(([view, label]) => ({
      label: `Go to Capture → ${label}`,
      also: view === 'pages' ? '' : 'quality',
      run: () => showCaptureView(view as CaptureView),
    })),
    ...Object.entries(SECTIONS).map(([section, { label }]) => ({
      label: `Go to ${SCREENS[screenOf(section as Section)].label} → ${label}`,
      also: section,
      run: () => goTo({ section: section as Section }),
    })),
  ];
}

/** Where several match equally, the earlier is offered first. */
export const COMMAND_LIST: ListedCommand[] = [
  ...places(),
  { label: 'Show the whole archive', run: widenScope },
  { label: 'Export…', run: () => showExport('wacz') },
  { label: 'Import web archives…', also: 'WARC WACZ ARC', run: withFiles('', importDropped) },
  { label: 'Open a crawl log…', also: 'Heritrix', run: withFiles('', openLogs) },
  { label: 'Pause the capture', run: () => attempt(api.call('crawls.pause', { isPaused: true })) },
  { label: 'Resume the paused capture', run: () => attempt(api.call('crawls.pause', { isPaused: false })) },
  { label: 'Stop the capture', run: stopCapture },
  { label: 'Review the records that are not reviewed', run: () => openQueue(EVERYTHING, 'unreviewed') },
  { label: 'Review the records with a mandatory element missing', run: () => openQueue(EVERYTHING, 'incomplete') },
  { label: 'Bulk edit records…', run: () => showCatalogDialog('bulk') },
  { label: 'Hand over to a colleague…', also: 'handover', run: () => showCatalogDialog('handover') },
  { label: 'Send my changes back…', run: () => showCatalogDialog('changes') },
  { label: 'Open a hand-over or changes…', also: 'handover', run: withFiles(HAND_OVER_TYPES, openHandOvers) },
  { label: 'Export records…', run: () => showCatalogDialog('xlsx') },
  { label: 'Template and pick lists…', run: () => showCatalogDialog('template') },
  { label: 'Add files to the catalog…', run: withFiles('', addLocalFiles) },
  ...Object.entries(SCREEN_COMMANDS).map(([name, { label }]) => ({
    label,
    run: () => requestCommand(name as ScreenCommand),
  })),
  {
    label: 'Your name, and who is capturing…',
    also: 'operator e-mail',
    run: () => attempt(promptForOperator({ again: true })),
  },
  ...OF_THE_MENUS.map((name) => ({ label: COMMANDS[name].label, also: name, run: () => runCommand(name) })),
  { label: 'Use the light theme', run: () => prefer('theme', 'light') },
  { label: 'Use the dark theme', run: () => prefer('theme', 'dark') },
  { label: 'Use the system’s theme', run: () => prefer('theme', 'system') },
];
