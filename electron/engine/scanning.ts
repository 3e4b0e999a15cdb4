import { setTimeout as sleep } from 'node:timers/promises';
import type { Scanning } from '../../shared/api/search.ts';
import { BUILT_IN, languageFiles } from '../catalog/ocr/languages.ts';
import type { Engine } from './engine.ts';
import { JobStopped } from './jobs.ts';
import type { Workspace } from './workspace.ts';

export const READING_SCANS = 'Reading scanned text';
const POLL_MS = 1000;

/** Runs OCR in the background while the archive is open in the window, and gives way to captures and erasures. */
export class BackgroundOcr {
  /** Stop or a failure pauses it, until the user resumes it or opens the archive again. */
  isPaused = false;

  constructor(
    private readonly engine: Engine,
    private readonly workspace: Workspace,
  ) {}

  get state(): Scanning {
    const { archive, catalog } = this.workspace;
    const languages = Object.keys(languageFiles(archive)).map((code) => ({ code, isAdded: code !== BUILT_IN }));
    return { waiting: catalog.scans.waiting.files, isPaused: this.isPaused, languages };
  }

  async run(closed: AbortSignal): Promise<void> {
    const { engine, workspace } = this;
    const { archive, catalog, eraser } = workspace;
    const mustYield = () => this.isPaused || workspace.running !== undefined || eraser.isRunning || archive.isStale;
    // The temporary cache of a full disk means that nothing could be saved.
    if (archive.cache.isTemporary) return;
    while (await sleep(POLL_MS, true, { signal: closed, ref: false }).catch(() => false)) {
      try {
        if (mustYield() || catalog.backlog > 0 || !catalog.scans.hasWork) continue;
        await engine.jobs.run(READING_SCANS, (task) => catalog.scans.read(task, { mustYield }), 'routine');
      } catch (error) {
        this.isPaused = true;
        const isNews = !(error instanceof JobStopped) && !closed.aborted && !archive.isStale;
        if (isNews) engine.reportError(error, 'Scanned text is not being read. ');
      }
    }
  }
}
