// Reads the catalog's data files, both those in resources/catalog/ and an archive's own in its catalog/.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import {
  type CatalogSettings,
  catalogSettings,
  type Template,
  type TemplateFile,
  templateFile,
  type Vocabulary,
  vocabularyFile,
} from '../../shared/metadata/template.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { writeJsonFile } from '../archive/json-file.ts';
import { makeOwnFolder } from '../archive/own-folder.ts';
import { readDataFile } from '../data-file.ts';
import { installedFile } from '../installation.ts';
import { type InheritanceRules, inheritanceRules } from './inheritance.ts';
import type { JournalState } from './tables/journal-state.ts';

type Kind = 'templates' | 'vocabularies';

const SHIPPED = installedFile('resources', 'catalog');

const USUAL_TEMPLATE = catalogSettings.parse({}).template;

export class Templates {
  private rules: InheritanceRules | undefined;

  constructor(
    private readonly archive: Archive,
    private readonly state: JournalState,
  ) {}

  get inheritance(): InheritanceRules {
    const own = join(this.archive.paths.catalog, 'inheritance.json');
    this.rules ??= readDataFile(existsSync(own) ? own : join(SHIPPED, 'inheritance.json'), inheritanceRules);
    return this.rules;
  }

  reload(): void {
    this.rules = undefined;
  }

  get settings(): CatalogSettings {
    return catalogSettings.parse(JSON.parse(this.state.get('settings') ?? '{}'));
  }

  /** A preset's template is only a start, so it does not count. */
  get isConfigured(): boolean {
    return this.archive.journal.entries.latest('catalog', 'settings') !== undefined;
  }

  /** The catalogers' own choices of mandatory elements and pick lists stay. */
  takePreset(template: string): void {
    const replaced = this.settings;
    this.archive.journal.append([{ kind: 'catalog', key: 'preset', value: { ...replaced, template }, replaced }]);
  }

  /** Tells whether the hand-over with this digest has brought its template into use before. */
  hasSeenHandOver(digest: string): boolean {
    const { journal } = this.archive;
    const entries = journal.entries.withKeyPrefix('catalog', 'settings');
    return entries.some((entry) => journal.read(entry, catalogSettings)?.handOver === digest);
  }

  saveSettings(value: CatalogSettings): void {
    this.archive.journal.append([{ kind: 'catalog', key: 'settings', value, replaced: this.settings }]);
  }

  /** A file that cannot be used is left out, and named among the problems. */
  templates(problems: string[] = []): Template[] {
    return this.readAll('templates', templateFile, problems);
  }

  vocabularies(problems: string[] = []): (Vocabulary & { id: string })[] {
    return this.readAll('vocabularies', vocabularyFile, problems);
  }

  vocabulary(id: string): Vocabulary | undefined {
    const path = this.files('vocabularies').get(id);
    return path === undefined ? undefined : readDataFile(path, vocabularyFile);
  }

  /** Returns the template in use, with the settings applied. */
  current(): Template {
    return this.inUse().template;
  }

  /** If the chosen template cannot be read, the usual one stands in and `fault` says why. */
  inUse(): { template: Template; fault?: string } {
    const { template: id, mandatory, vocabularies } = this.settings;
    const withSettings = (file: TemplateFile) => ({
      ...file,
      elements: file.elements.map((element) => ({
        ...element,
        isMandatory: mandatory[element.name] ?? element.isMandatory,
        vocabulary: (vocabularies[element.name] ?? element.vocabulary) || undefined,
      })),
    });
    try {
      const path = this.files('templates').get(id);
      if (!path) throw new Problem(`${this.ownPath('templates', id)} is missing. Put it back.`);
      return { template: { ...withSettings(readDataFile(path, templateFile)), id } };
    } catch (error) {
      const usual = readDataFile(join(SHIPPED, 'templates', `${USUAL_TEMPLATE}.json`), templateFile);
      const fault = `The template ${messageOf(error)} Until then, or until another is chosen, no record can be reviewed.`;
      return { template: { ...withSettings(usual), id: USUAL_TEMPLATE }, fault };
    }
  }

  isOwn(kind: Kind, id: string): boolean {
    return this.files(kind).get(id)?.startsWith(join(this.archive.paths.catalog, kind)) ?? false;
  }

  /** Returns an ID that no file has yet, also where the file system ignores case. */
  freeId(kind: Kind, wanted: string): string {
    const taken = new Set([...this.files(kind).keys()].map((id) => id.toLowerCase()));
    let id = wanted;
    for (let number = 2; taken.has(id.toLowerCase()); number++) id = `${wanted} ${number}`;
    return id;
  }

  /** Removes one of the archive's own files. Nothing that is in use is left to name it. */
  remove(kind: Kind, id: string): void {
    const path = this.isOwn(kind, id) ? this.files(kind).get(id) : undefined;
    if (!path) throw new Problem(`“${id}” is not one of this archive’s own, so it cannot be removed.`);
    const { settings } = this;
    const isShipped = existsSync(join(SHIPPED, kind, `${id}.json`));
    if (kind === 'templates' && settings.template === id && !isShipped) this.saveSettings(catalogSettings.parse({}));
    if (kind === 'vocabularies' && !isShipped) this.stopUsing(id);
    rmSync(path);
  }

  private stopUsing(list: string): void {
    const { settings } = this;
    const choices = Object.entries(settings.vocabularies).map(([name, id]) => [name, id === list ? '' : id]);
    if (Object.values(settings.vocabularies).includes(list))
      this.saveSettings({ ...settings, vocabularies: Object.fromEntries(choices) });
    for (const { id, ...template } of this.templates()) {
      if (!template.elements.some(({ vocabulary }) => vocabulary === list)) continue;
      const elements = template.elements.map((one) =>
        one.vocabulary === list ? { ...one, vocabulary: undefined } : one,
      );
      this.save('templates', id, { ...template, elements });
    }
  }

  private ownPath(kind: Kind, id: string): string {
    return join(this.archive.paths.catalog, kind, `${id}.json`);
  }

  /** Writes a data file into the archive. */
  save(kind: Kind, id: string, content: object): void {
    const path = this.ownPath(kind, id);
    for (const folder of [this.archive.paths.catalog, dirname(path)]) makeOwnFolder(folder);
    writeJsonFile(path, content);
  }

  elementNames(): string[] {
    return this.templates().flatMap(({ elements }) => elements.map(({ name }) => name));
  }

  /** Maps IDs to paths. An archive's own file overrides a shipped one of the same name. */
  files(kind: Kind): Map<string, string> {
    const folders = [SHIPPED, this.archive.paths.catalog].map((folder) => join(folder, kind)).filter(existsSync);
    return new Map(
      folders.flatMap((folder) =>
        readdirSync(folder)
          .filter((name) => /^[^.].*\.json$/i.test(name))
          .map((name): [string, string] => [name.slice(0, -'.json'.length), join(folder, name)]),
      ),
    );
  }

  private readAll<Shape extends object>(kind: Kind, schema: z.ZodType<Shape>, problems: string[]) {
    return [...this.files(kind)].flatMap(([id, path]) => {
      try {
        return { ...readDataFile(path, schema), id };
      } catch (error) {
        problems.push(messageOf(error));
        return [];
      }
    });
  }
}
