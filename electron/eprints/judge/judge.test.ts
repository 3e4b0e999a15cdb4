import fc from 'fast-check';
import { expect, test } from 'vitest';
import { essay, laidOut, paper, paragraph, talk } from '../../../e2e/harness/papers.ts';
import { NO_GHOSTSCRIPT } from '../../documents/description.ts';
import { readPages } from '../../documents/print/pages.ts';
import { Tags } from '../../documents/tags/tags.ts';
import { judge } from './judge.ts';
import { namesIn } from './names.ts';

function judged(pages, [width, height] = [612, 792]) {
  const { text, layout, thin, lacks } = readPages(
    pages.length,
    (at) => ({ width, height, lines: laidOut(pages[at - 1]) }),
    new Tags(),
  );
  return judge({ mime: 'application/pdf', text: text.trim(), layout, thin, lacks, pages: pages.length });
}

const PAPER = paper(1, 'Tides of Small Lakes', 'Ann Example and Bo van Sample');
const BODY = [paragraph(1, 40), paragraph(2, 40), paragraph(3, 40)];
/** Builds a document that would be kept as a paper, were it not for `lines`. */
const longDocument = (title, ...lines) => [
  [[title, 18], ['Ann Example', 12], 'Example University', ...lines, '1 Introduction', ...paragraph(9, 20)],
  ...BODY,
  ['References', '[1] A. Writer. An earlier result. 1990.'],
];

test('a paper is kept, with its reasons and what its first page says', () => {
  const stamp = ['arXiv:2104.01234v2 [cs.DL] 3 Apr 2021', 'DOI: 10.1000/xyz(12)3.'];
  const finding = judged(paper(1, 'Tides of Small Lakes', 'Ann Example1, Bo van SAMPLE*', stamp));
  expect(finding).toMatchObject({
    verdict: 'kept',
    title: 'Tides of Small Lakes',
    authors: ['Ann Example', 'Bo van Sample'],
    year: 1998,
    arxiv: '2104.01234',
    doi: '10.1000/xyz(12)3',
  });
  expect(finding.abstract).toMatch(/^We show that [a-z ]+ and so [a-z ]+\.$/);
  expect(finding.reasons.map(({ says }) => says)).toContain('It ends with a list of references');
});

test('a title in the text’s own size is found above the authors, and an abstract without a heading under them', () => {
  const plain = PAPER.map((lines) => lines.map((line) => [line].flat()[0]));
  expect(judged(plain)).toMatchObject({ title: 'Tides of Small Lakes', authors: ['Ann Example', 'Bo van Sample'] });
  const summary = paragraph(7, 4);
  const unheaded = [[...PAPER[0].slice(0, 4), ...summary.map((line) => [line, 9]), ...PAPER[0].slice(7)], PAPER[1]];
  expect(judged(unheaded).abstract).toBe(summary.join(' '));
});

test('the identifiers of cited works are not taken for a paper’s own', () => {
  const cited = [...PAPER[0], 'References', '[1] A. Writer. doi:10.1000/other', 'arXiv:2104.01234'];
  expect(judged([cited])).toMatchObject({ doi: null, arxiv: null });
});

test.each([
  ['a report with no abstract', longDocument('Tides of Small Lakes')],
  ['a thesis', [[['Tides', 20], 'by', 'Ann Example', 'A thesis submitted for the degree of Doctor'], ...BODY]],
  ['a paper about CVs', paper(2, 'Mining the Curriculum Vitae', 'Ann Example')],
  ['a paper about teaching', paper(3, 'A Syllabus for Lake Science', 'Ann Example')],
])('%s is kept', (_kind, pages) => expect(judged(pages).verdict).toBe('kept'));

test.each([
  ['slides', talk('Tides of Small Lakes', 'Ann Example')],
  ['CV', longDocument('Curriculum Vitae')],
  ['CV', longDocument('Ann Example', 'Education', 'Academic Positions', 'Selected Publications')],
  ['letter', longDocument('Office of the Dean', 'Dear Colleagues,', 'Yours sincerely,')],
  ['form', longDocument('Travel Grant Application Form')],
  ['syllabus', longDocument('Lakes 101', 'Instructor: A. Example', 'Office hours', 'Grading', 'Textbook')],
  ['syllabus', longDocument('Problem Set 3')],
  ['brochure', longDocument('Study With Us', 'Visit our campus', 'Apply now', 'Contact us')],
  ['announcement', longDocument('Call for Papers')],
])('what reads as %s is rejected, and that is the first reason', (kind, pages) => {
  expect(judged(pages)).toMatchObject({ verdict: 'rejected', reasons: { 0: { says: expect.stringContaining(kind) } } });
});

test('a poster is not its paper', () => {
  expect(judged([PAPER.flat()], [2384, 3370]).verdict).not.toBe('kept');
});

test('what is doubtful or cannot be read waits for review, and what is broken fails', () => {
  expect(judged(essay(1, 'Some Thoughts', 'Ann Example')).verdict).toBe('doubtful');
  expect(judged([[], []]).verdict).toBe('doubtful');
  expect(judged([['1'], ['2']]).verdict).toBe('doubtful');
  expect(judged([Array(30).fill('❡♥❛❧✐③❡❞ ❧❡❛st')]).verdict).toBe('doubtful');
  const unread = { mime: 'application/postscript', text: '' };
  expect(judge({ ...unread, thin: NO_GHOSTSCRIPT, lacks: 'ghostscript' })).toMatchObject({
    verdict: 'doubtful',
    lacksGhostscript: true,
  });
  expect(judge({ ...unread, thin: 'The file is damaged.' }).verdict).toBe('failed');
  expect(judge({ mime: 'application/zip', text: '' }).verdict).toBe('failed');
});

test.each([
  ['By A. B. Example, Bo Sample, Jr. and Cy de la Test', ['A. B. Example', 'Bo Sample Jr.', 'Cy de la Test']],
  ['Zoë Example†, Senior Member, IEEE & BO SAMPLE2,3', ['Zoë Example', 'Bo Sample']],
  ['Ann Example (ann@example.org)', ['Ann Example']],
  ['Ann Example Bo C. Sample Cy van Test', ['Ann Example', 'Bo C. Sample', 'Cy van Test']],
  ['Department of Physics', []],
  ['Université Paris Sud', []],
  ['A Study of Lakes', []],
  ['June 1998', []],
])('the names in “%s”', (line, names) => expect(namesIn(line)).toEqual(names));

test('any pages get a verdict', () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('Abstract', 'References', 'Ann Example'));
  const pages = fc.array(fc.array(fc.tuple(text, fc.integer({ min: 0, max: 40 }))), { minLength: 1, maxLength: 8 });
  fc.assert(fc.property(pages, (given) => ['kept', 'doubtful', 'rejected'].includes(judged(given).verdict)));
});
