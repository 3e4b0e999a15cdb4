// Tells an error page that answers 200 from a page about errors: it says so first, and says little else.

/** With the site's navigation taken out, an error page is no longer than this. */
const MAX_TEXT = 1500;
/** An error page with no telling title or heading is no longer than this. */
const MAX_BARE_TEXT = 400;

const PHRASES = [
  /(?:(?:the |this |that |requested )*(?:page|file|document|article|post|product|item|content|resource|url|object) )?(?:was |is )?not found/,
  /(?:the |this |that )?page (?:you (?:\w+ ){1,4})?(?:can ?not|can['’]t|could ?not|couldn['’]t) be (?:found|displayed)/,
  /(?:the |this |that )?page (?:you (?:\w+ ){1,4})?(?:does not exist|doesn['’]t exist|no longer exists|is (?:not|no longer) available)/,
  /(?:we )?(?:can ?not|can['’]t|could ?not|couldn['’]t) find (?:the|this|that) page/,
  /just a moment|attention required|checking your browser|(?:please )?verify (?:that )?you are (?:a )?human/,
  /no such (?:page|file)|page (?:unavailable|missing)/,
  /internal server error|service (?:temporarily )?unavailable|bad gateway|gateway time-?out|access denied/,
  /error establishing a database connection|(?:database|server|application|runtime) error|an error (?:has )?occurred/,
  /(?:die )?seite (?:wurde |konnte )?(?:leider )?nicht gefunden|(?:diese )?seite existiert nicht/,
  /page (?:introuvable|non trouvée)|(?:cette )?page n['’]existe pas/,
  /p[áa]gina (?:no encontrada|não encontrada|non trovata|niet gevonden)/,
  /sidan (?:hittades inte|kunde inte hittas)|siden blev ikke fundet|sivua ei löy(?:dy|tynyt)/,
  /nie znaleziono strony|stránka nenalezena|sayfa bulunamadı|страница не найдена/,
  /ページが見つかりません(?:でした)?|页面不存在|找不到(?:页面|網頁)|페이지를 찾을 수 없습니다/,
]
  .map(({ source }) => source)
  .join('|');

const CODE = /(?:(?:http )?(?:error|fehler|erreur) )?(?:40[34]|410|50[0234])(?: error| forbidden)?/.source;
const IS_MESSAGE = new RegExp(
  `^(?:(?:oops|whoops|sorry|error|${CODE}) )*(?:${PHRASES}|(?:error )?404(?: error)?|403 forbidden)(?: ${CODE})?$`,
);
const HAS_MESSAGE = new RegExp(`(?:^|[.!:] |sorry,? (?:but )?|404 )(?:${PHRASES})(?:$|[.!]| on this)`);

export interface PageWords {
  title: string;
  /** These are the page's first few headings. */
  headings: string[];
  /** The text has no links and no navigation. */
  text: string;
}

function plain(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Returns the words in which the page says that it is an error, or undefined. */
export function errorMessageOf({ title, headings, text }: PageWords): string | undefined {
  const body = plain(text);
  if (body.length > MAX_TEXT) return undefined;
  const isMessage = (said: string) => IS_MESSAGE.test(plain(said.toLowerCase().replace(/[^\p{L}\d'’-]+| - /gu, ' ')));
  const heading = [title, ...headings].map(plain).find((said) => said.split(/ [-–—|·•»:]+ |\|/).some(isMessage));
  if (heading) return heading;
  return body.length <= MAX_BARE_TEXT && HAS_MESSAGE.test(body.toLowerCase()) ? body : undefined;
}

/** Judges the text that a browser showed, whose first line stands in for a heading. */
export function errorMessageShown({ title, text }: Omit<PageWords, 'headings'>): string | undefined {
  return errorMessageOf({ title, headings: text.trim().split('\n', 1), text });
}
