// Lists the signs that a document is not an e-print. A word counts if it is in the heading, or if several agree.
import { count, countKinds, type Measures } from './measures.ts';
import type { Sign } from './signs-for.ts';

const BULLET = /^[•◦▪■▶►●○➢✓·∗*−–\ue000-\uf8ff-] ?\S/gm;
const CV_NAME =
  /c ?urriculum ?v ?it(?:ae|æ)|^(?:l ?ebenslauf|vita|cv|resume|biographical sketch|list of publications|publication list|publications)$/im;
const CV_HEADING =
  /^(?:education|employment(?: history)?|(?:\w+ )?experience|(?:\w+ )?(?:positions|appointments)(?: held)?|research interests|(?:selected |refereed )?publications|(?:honou?rs|awards|grants|fellowships)(?: (?:and|&) \w+)?|teaching|(?:professional )?(?:service|activities|memberships)|invited talks|(?:\w+ )?skills|languages|personal (?:information|data|details|profile)|date of birth|nationality|citizenship|ausbildung|berufserfahrung|formation|expérience\w? \w+|langues):?$/gim;
const GREETING =
  /^(?:dear .{2,50}|to whom it may concern.?|sehr geehrte.{2,50}|(?:liebe|cher|chère|estimad|querid|gentile|egregi|geachte|kjære|kære).{2,40}[,!:]|(?:madame|monsieur).{0,15},)$/im;
const CLOSING =
  /^(?:(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|(?:with )?(?:best|kind|warm) (?:regards|wishes)|respectfully|mit freundliche\w \S+|hochachtungsvoll|cordialement|veuillez agréer.*|atentamente|cordiali saluti|met vriendelijke \w+|med ven[nl]+ig hilsen)[,.]?$/im;
const BLANK = /_{5,}|[☐□❑]|^(?:signature|(?:first |last |family )?name|date|address|phone|e-?mail) ?:$/gim;
const FORM_NAME =
  /\b(?:(?:application|registration|order|consent|request|evaluation) form|questionnaire|invoice|formular|facture|rechnung)$|^(?:invoice|application for)\b/im;
const COURSE_NAME =
  /\b(?:syllabus|course (?:outline|description|information)|home ?work|problem set|(?:assignment|lecture|exercise sheet|quiz|handout) #?\d|(?:final|midterm|sample|practice) exam|midterm|lecture notes(?! in)|übungsblatt|klausur|vorlesung)/i;
const COURSE_WORD =
  /\b(?:office hours|instructor|prerequisites?|grading|textbook|midterm|final exam|homework|attendance|academic (?:integrity|honesty)|teaching assistants?|late (?:work|policy)|due date)\b/gi;
const NOTICE_NAME =
  /\b(?:for immediate release|(?:press|news) release|call for (?:papers|participation|proposals)|newsletter|minutes of|meeting minutes|agenda$|(?:conference|workshop|final) program(?:me)?$|job (?:posting|opening)|(?:research|teaching) statement)/im;
const SELLING =
  /\b(?:call (?:us|now|today)|visit (?:us|our)|contact us|register (?:now|today|online)|apply (?:now|today)|order (?:now|today)|join us|for more information|our (?:customers|products|services)|free of charge)\b/gi;
const CARD_NAME = /\b(?:reference card|quick reference|cheat ?sheet|refcard)\b/i;
const MANUAL_NAME =
  /\b(?:manual|handbuch|manuel|documentation|(?:user|reference|installation|programming|operation|author)\S{0,2} guide|tutorial|faq|read ?me)\b|^(?:the|a|das|die|le|il) .{1,40}\b(?:package|class|module|theme|bundle|paket|klasse)\b|^(?:using the )?\S+ (?:package|class)(?::|$)|\.(?:sty|cls)\b/i;
const MANUAL_HEADING =
  /^(?:\d[\d.]* )?(?:install(?:ation|ing)|(?:basic )?usage|(?:package |class )?options|commands|macros|getting started|user interface|synopsis|licen[sc]e|change ?(?:log|history)|(?:version|revision) history|known (?:bugs|issues)|troubleshooting|the code|index)$/gim;

export function isTalk({ text, abstract, pages, wordsPerPage, isLandscape, typeShare, proseShare }: Measures): boolean {
  if (pages < 2) return false;
  if (isLandscape) return wordsPerPage < 160 || (typeShare > 0.02 && wordsPerPage < 260);
  const isSparse = abstract === '' && pages >= 5 && (wordsPerPage < 80 || count(text, BULLET) >= pages);
  const isLarge = typeShare > (proseShare < 0.5 ? 0.019 : 0.024);
  return wordsPerPage < 130 && (isSparse || isLarge);
}

export const SIGNS_AGAINST: Sign[] = [
  { says: 'It is laid out as slides, with few words on each page', weight: -20, holds: isTalk },
  {
    says: 'It reads as a CV',
    weight: -12,
    holds: ({ head, text, abstract }) =>
      (abstract === '' && CV_NAME.test(head)) || countKinds(text.slice(0, 10_000), CV_HEADING) >= 3,
  },
  {
    says: 'It reads as a letter, with a greeting and a closing',
    weight: -8,
    holds: ({ firstPage, text, pages }) => GREETING.test(firstPage) && (pages <= 2 || CLOSING.test(text)),
  },
  {
    says: 'It reads as a form to fill in',
    weight: -8,
    holds: ({ head, text, pages, abstract, proseShare }) =>
      abstract === '' && (FORM_NAME.test(head) || (proseShare < 0.4 && count(text, BLANK) >= Math.max(5, 3 * pages))),
  },
  {
    says: 'It reads as a syllabus or other course material',
    weight: -8,
    holds: ({ head, text, abstract }) =>
      abstract === '' && (COURSE_NAME.test(head) || countKinds(text.slice(0, 8000), COURSE_WORD) >= 4),
  },
  {
    says: 'It reads as an announcement or a brochure',
    weight: -8,
    holds: ({ head, text, pages }) => NOTICE_NAME.test(head) || (pages <= 12 && countKinds(text, SELLING) >= 3),
  },
  {
    says: 'It is laid out as a poster, a leaflet or a reference card',
    weight: -8,
    holds: ({ head, pages, isLandscape, longSide, proseShare }) =>
      CARD_NAME.test(head) || (pages <= 2 && (isLandscape || longSide > 1150)) || (isLandscape && proseShare < 0.4),
  },
  { says: 'Its title is that of a manual', weight: -10, holds: ({ title }) => MANUAL_NAME.test(title) },
  {
    says: 'Its sections are those of a manual',
    weight: -4,
    holds: ({ text }) => countKinds(text, MANUAL_HEADING) >= 3,
  },
  { says: 'It has hardly any running text', weight: -3, holds: ({ proseShare }) => proseShare < 0.15 },
  {
    says: 'It is a single page, or under 500 words',
    weight: -3,
    holds: ({ pages, words }) => pages < 2 || words < 500,
  },
];
