import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { analyser } from '../../shared/api/analysers.ts';
import { archiveInfo } from '../../shared/api/archives.ts';
import { operator } from '../../shared/api/operator.ts';
import { lastPublished } from '../../shared/api/publishing.ts';
import { servingSettings } from '../../shared/api/serving.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import { readJsonFile, writeJsonFile } from '../archive/json-file.ts';
import { defaultProfileFolder } from '../archive/layout.ts';
import { Log } from './log.ts';
import { type Cipher, Secrets } from './secrets.ts';

const settings = z.looseObject({
  recent: z.array(archiveInfo.extend({ dueAt: z.number().optional() })).default([]),
  operator: operator.optional(),
  /** The archive notes what this user does under this name. */
  personName: z.string().optional(),
  analysers: z.array(analyser).default([]),
  /** The window's own storage belongs to its origin, so the ports stay the same where they can. */
  ports: z.object({ viewer: z.int(), replay: z.int() }).optional(),
  /** These are keyed by the archive's path. They are kept here, so that opening someone's archive never shares it. */
  serving: z.record(z.string(), servingSettings.extend({ isOn: z.boolean() })).optional(),
  /** These are keyed by the archive's path, and say what was last published, and to which folder. */
  publishing: z.record(z.string(), lastPublished).optional(),
  /** This is how the built-in Chromium did in the self-test, in this version of Stillweb. */
  selfTest: z.object({ version: z.string(), result: z.enum(['passed', 'noPictures', 'failed']) }).optional(),
});
type Settings = z.infer<typeof settings>;

/** Holds what belongs to the user and not to any archive. */
export class Profile {
  readonly folder: string;
  private readonly path: string;
  readonly secrets: Secrets;
  readonly log: Log;
  settings: Settings;

  constructor(cipher?: Cipher, folder = defaultProfileFolder(), onSignInNotSaved?: (error: unknown) => void) {
    this.folder = resolve(folder);
    this.path = join(this.folder, 'settings.json');
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw asDiskProblem(error, this.folder);
    }
    this.log = new Log(this.folder);
    this.secrets = new Secrets(this.folder, cipher, onSignInNotSaved);
    this.settings = readJsonFile(this.path, settings) ?? settings.parse({});
  }

  update(changes: Partial<Settings>): void {
    // A command may have changed the file while the window was open.
    this.settings = { ...(readJsonFile(this.path, settings) ?? this.settings), ...changes };
    writeJsonFile(this.path, this.settings, 0o600);
  }
}
