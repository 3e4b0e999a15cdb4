// Reads the catalog's data files, both those in resources/catalog/ and an archive's own in its catalog/.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import {
  type CatalogSettings,
  catalogSettings,
  type Template,
  templateFile,
  type Vocabulary,
  vocabularyFile,
} from '../../shared/metadata/template.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { writeJsonFile } from '../archive/json-file.ts';
import { makeOwnFolder } from '../archive/own-folder.ts';
import { installedFile } from '../installation.ts';
import { type InheritanceRules, inheritanceRules } from './inheritance.ts';
import type { JournalState } from './tables/journal-state.ts';

type Kind = 'templates' | 'vocabularies';

const SHIPPED = installedFile('resources', 'catalog');

/** Parses a data file. People edit these files, so an error says where the fault is. */
function readDataFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error);
    throw new Problem(`${path} cannot be used (${cause}). Mend or remove it.`);
  }
}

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

  get isConfigured(): boolean {
    return this.state.get('settings') !== undefined;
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
    const { template: chosen, mandatory, vocabularies } = this.settings;
    const all = this.templates();
    const usual = catalogSettings.parse({}).template;
    const template = all.find(({ id }) => id === chosen) ?? all.find(({ id }) => id === usual) ?? (all[0] as Template);
    const elements = template.elements.map((element) => ({
      ...element,
      isMandatory: mandatory[element.name] ?? element.isMandatory,
      vocabulary: (vocabularies[element.name] ?? element.vocabulary) || undefined,
    }));
    return { ...template, elements };
  }

  /** Writes a data file into the archive, and returns its path. */
  save(kind: Kind, id: string, content: object): string {
    const path = join(this.archive.paths.catalog, kind, `${id}.json`);
    for (const folder of [this.archive.paths.catalog, dirname(path)]) makeOwnFolder(folder);
    writeJsonFile(path, content);
    return path;
  }

  /** Copies the current template for the library to edit, and switches to the copy. */
  copyCurrent(): string {
    const { id, name, ...rest } = this.current();
    const taken = this.files('templates');
    let number = 1;
    while (taken.has(`${id}-${number}`)) number++;
    const path = this.save('templates', `${id}-${number}`, { name: `${name.slice(0, 80)} (copy ${number})`, ...rest });
    this.saveSettings(catalogSettings.parse({ template: `${id}-${number}` }));
    return path;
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
