import { Parser, type Quad } from 'n3';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { grouped } from '../../../shared/grouped.ts';
import type { Term } from '../../../shared/metadata/template.ts';

const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const NOT_TERMS = [`${SKOS}ConceptScheme`, `${SKOS}Collection`, `${SKOS}OrderedCollection`];
const BASE = 'http://vocabulary.invalid/';

async function statementsOf(text: string, isXml: boolean): Promise<Quad[]> {
  if (!isXml) return new Parser({ baseIRI: BASE }).parse(text);
  const parser = new RdfXmlParser({ baseIRI: BASE, validateUri: false, allowDuplicateRdfIds: true });
  return parser.end(text).toArray();
}

/** Returns the English label, or else the first. */
function preferred(labels: Quad['object'][]): string | undefined {
  const isEnglish = (label: Quad['object']) => label.termType === 'Literal' && /^(?:en\b|$)/i.test(label.language);
  return (labels.find(isEnglish) ?? labels[0])?.value;
}

/** Reads the concepts of a SKOS file in RDF/XML, Turtle or N-Triples. */
export async function readSkos(text: string, isXml: boolean): Promise<Term[]> {
  const subjects = grouped(await statementsOf(text, isXml), ({ subject }) => subject.value);
  const objects = (subject: string, property: string) =>
    (subjects.get(subject) ?? [])
      .filter(({ predicate }) => predicate.value === SKOS + property)
      .map(({ object }) => object);

  return [...subjects].flatMap(([subject, quads]) => {
    const label = preferred(objects(subject, 'prefLabel'));
    if (
      !label ||
      quads.some(({ predicate, object }) => predicate.value.endsWith('#type') && NOT_TERMS.includes(object.value))
    )
      return [];
    const broader = objects(subject, 'broader').flatMap(({ value }) => preferred(objects(value, 'prefLabel')) ?? []);
    const names = ['notation', 'altLabel', 'prefLabel'].flatMap((property) =>
      objects(subject, property).map(({ value }) => value),
    );
    return { label, also: [...broader, ...names].filter((name) => name !== label).join('; ') };
  });
}
