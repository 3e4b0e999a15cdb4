import { randomUUID } from 'node:crypto';
import { appendFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Problem } from '../../shared/problem.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import { makeOwnFolder } from '../archive/own-folder.ts';
import { fileNameFor } from './folders.ts';

/** Receives files from the window, each under its own name in a folder that the next start clears. */
export class Uploads {
  private readonly paths = new Map<string, string>();

  constructor(private readonly folder: string) {}

  async begin(name: string): Promise<string> {
    const id = randomUUID();
    const path = join(this.folder, id, fileNameFor(name));
    try {
      // An archive that was opened on a full disk has no cache folder.
      for (const folder of [dirname(this.folder), this.folder, dirname(path)]) makeOwnFolder(folder);
      await writeFile(path, '');
    } catch (error) {
      throw asDiskProblem(error, this.folder);
    }
    this.paths.set(id, path);
    return id;
  }

  /** Registers a file of the user's own, which is read where it lies and never deleted. */
  borrow(path: string): string {
    const id = randomUUID();
    this.paths.set(id, path);
    return id;
  }

  async append(id: string, bytes: Uint8Array): Promise<void> {
    // The path is built inside the upload's folder, so that a borrowed file is never written to.
    await appendFile(join(this.folder, id, basename(this.pathOf(id))), bytes).catch((error: unknown) => {
      throw asDiskProblem(error, this.folder);
    });
  }

  /** Lends the files to `use`, and then deletes them. */
  async take<Result>(ids: string[], use: (paths: string[]) => Promise<Result>): Promise<Result> {
    try {
      return await use(ids.map((id) => this.pathOf(id)));
    } finally {
      for (const id of ids) await this.discard(id);
    }
  }

  takeOne<Result>(id: string, use: (path: string) => Promise<Result>): Promise<Result> {
    return this.take([id], () => use(this.pathOf(id)));
  }

  /** Lends a file that is read again later. It is deleted only if `use` fails. */
  async keep<Result>(id: string, use: (path: string) => Promise<Result>): Promise<Result> {
    try {
      return await use(this.pathOf(id));
    } catch (error) {
      await this.discard(id);
      throw error;
    }
  }

  async discard(id: string): Promise<void> {
    if (this.paths.delete(id)) await rm(join(this.folder, id), { recursive: true, force: true });
  }

  private pathOf(id: string): string {
    const path = this.paths.get(id);
    if (!path) throw new Problem('The file is no longer at hand. Choose it again.');
    return path;
  }
}
