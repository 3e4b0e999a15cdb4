// Recognises titles and authors that a program filled in, and that say nothing of the work.

const JUNK_TITLES = [
  /^[^\p{L}\p{N}]*$/u,
  /^(?:untitled|unnamed|no title|none|null|unknown|title|ohne titel|unbenannt|sans titre|sin título|senza titolo|無題)(?:[ _-]?(?:document|page|presentation|dokument))?[ _-]?\d*$/i,
  /^(?:(?:new )?(?:document|dokument|slide|folie|diapositive|diapositiva)|new page|presentation|book|workbook|sheet)[ _-]?\d+$/i,
  /^(?:document|new document|insert title here|title goes here|no slide title|powerpoint[ -]pr[eéä]sentation|présentation powerpoint|presentación de powerpoint|stdin|stdout|standard input|enscript output|a2ps output)$/i,
  /^\S+\.(?:dvi|tex|e?ps|pdf|docx?|rtf|pptx?|xlsx?|od[tps])$/i,
];

/** These titles are junk in files only. In a web page they may well be meant. */
const JUNK_IN_FILES = [
  /^microsoft (?:office )?(?:word|powerpoint|excel) - /i,
  /\S\.(?:dvi|tex|e?ps|pdf|docx?|dot|rtf|pptx?|xlsx?|od[tps]|sxw|wpd?|qx[dp]|indd|p65|pmd|fm|cdr|psd|ai|fig|vsd|tiff?|jpe?g|png|tmp|prn)$/i,
  /^\S+\.(?:txt|html?)$|^(?:[a-z]:\\|\\\\|file:|\/\S+\/)/i,
  /^powerpoint (?:演示文稿|簡報|プレゼンテーション|프레젠테이션)$|^презентация powerpoint$/i,
  /:$/,
];

/** These titles count only if the document prints them too. */
const DOUBTFUL_IN_FILES =
  /\b(?:template|vorlage)\b|^(?:paper title|title of (?:the |your )?paper|instructions for authors|author guidelines|preparation of papers)|^\w+_\w+$/i;

const JUNK_NAMES = [
  /^\P{L}*$/u,
  /^https?:\/\/\S+$/i,
  /^(?:admin|administrator|administrateur|user|usuario|utente|benutzer|owner|author|name|your name|unknown|none|null|default|guest|root|staff|pc)[ _-]?\d*$/i,
  /^(?:microsoft(?: office| corporation| account)?|(?:(?:microsoft )?office|windows|default|registered|authorized|licensed|preferred|valued|end)\b.*\b(?:user|customer|client)|end user .*)$/i,
];

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** `opening` is the beginning of a file's text. A web page has none, and is judged less strictly. */
export function isJunkTitle(title: string, opening: string | undefined): boolean {
  if (JUNK_TITLES.some((junk) => junk.test(title))) return true;
  if (opening === undefined) return false;
  if (JUNK_IN_FILES.some((junk) => junk.test(title))) return true;
  return opening !== '' && DOUBTFUL_IN_FILES.test(title) && !lettersOf(opening).includes(lettersOf(title));
}

/** A word in small letters that a file does not print is the login of whoever saved it. */
export function isJunkName(name: string, opening: string | undefined): boolean {
  if (JUNK_NAMES.some((junk) => junk.test(name))) return true;
  return !!opening && /^[a-z][a-z\d._]*$/.test(name) && !opening.split(/[\s,]/).includes(name);
}
