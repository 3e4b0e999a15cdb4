import type { templateMethods } from '../../../shared/api/catalog.ts';
import type { Handlers } from '../../../shared/api/contract.ts';
import { catalogSettings, offersTerms } from '../../../shared/metadata/template.ts';
import { Problem } from '../../../shared/problem.ts';
import { readVocabulary } from '../../catalog/vocabularies/read-vocabulary.ts';
import type { Engine } from '../engine.ts';
import { fileNameFor } from '../folders.ts';
import { withSmallFile } from './catalog-handlers.ts';

const USED_VALUES = 2000;

export function templateHandlers(engine: Engine): Pick<Handlers, keyof typeof templateMethods> {
  const templates = () => engine.session.workspace.catalog.templates;
  const write = <Result>(change: () => Result) => engine.session.workspace.write(change);

  /** Saves over the archive's own file of that ID, or else as a new file, and returns the ID. */
  function save(kind: 'templates' | 'vocabularies', id: string | undefined, content: { name: string }): string {
    const isOwn = id !== undefined && templates().isOwn(kind, id);
    const saved = isOwn ? id : templates().freeId(kind, fileNameFor(content.name).slice(0, 60));
    const namesake = templates()
      [kind]()
      .find((other) => other.name === content.name && other.id !== saved);
    if (namesake) throw new Problem(`The name “${content.name}” is taken. Choose another.`);
    write(() => templates().save(kind, saved, content));
    return saved;
  }

  return {
    'catalog.setup': () => {
      const problems: string[] = [];
      const [all, lists] = [templates().templates(problems), templates().vocabularies(problems)];
      const { template, fault } = templates().inUse();
      for (const { label, vocabulary } of template.elements)
        if (vocabulary && !templates().files('vocabularies').has(vocabulary))
          problems.push(`${label} has the pick list “${vocabulary}”, which is missing. Add it, or choose another.`);
      return {
        template,
        fault,
        settings: templates().settings,
        elements: [...new Map(all.flatMap(({ elements }) => elements).map((one) => [one.name, one])).values()],
        templates: all.map(({ id, name }) => ({ id, name, isOwn: templates().isOwn('templates', id) })),
        vocabularies: lists.map(({ id, name, terms }) => {
          return { id, name, terms: terms.length, isOwn: templates().isOwn('vocabularies', id) };
        }),
        problems,
      };
    },
    'catalog.configure': (settings) => write(() => templates().saveSettings({ ...settings, handOver: undefined })),
    'catalog.saveTemplate': ({ id, template }) => {
      const settings = catalogSettings.parse({ template: save('templates', id, template) });
      write(() => templates().saveSettings(settings));
    },
    'catalog.removeTemplate': ({ id }) => write(() => templates().remove('templates', id)),
    'catalog.addVocabulary': ({ upload }) =>
      withSmallFile(engine, upload, async (fileName, bytes) => {
        const { name, terms, leftOut } = await readVocabulary(fileName, bytes);
        const earlier = templates()
          .vocabularies()
          .find((list) => list.name === name);
        const vocabulary = { name, terms };
        const id = save('vocabularies', earlier?.id, vocabulary);
        return { id, name, terms: terms.length, leftOut, isNew: !earlier };
      }),
    'catalog.vocabulary': ({ id }) => {
      const vocabulary = templates().vocabulary(id);
      if (!vocabulary) throw new Problem(`This archive has no pick list “${id}”.`);
      return vocabulary;
    },
    'catalog.saveVocabulary': ({ id, vocabulary }) => save('vocabularies', id, vocabulary),
    'catalog.removeVocabulary': ({ id }) => write(() => templates().remove('vocabularies', id)),
    'catalog.terms': () => {
      const { mirror } = engine.session.workspace.catalog;
      const elements = templates().current().elements.filter(offersTerms);
      const lists = templates()
        .vocabularies()
        .filter(({ id }) => elements.some(({ vocabulary }) => vocabulary === id));
      return {
        lists: Object.fromEntries(lists.map(({ id, terms }) => [id, terms])),
        used: Object.fromEntries(elements.map(({ name }) => [name, mirror.entered(name, USED_VALUES)])),
      };
    },
  };
}
