// Matches the headings of scholarly writing in common languages. A line may space out its capitals: “A BSTRACT”.

function anyOf(words: string): string {
  return `(?:${words.replace(/(?<=^|\|)\p{L}/gu, '$& ?')})`;
}

const NUMBER = '(?:(?:[0-9]{1,2}|[IVX]{1,4})\\.? ?)?';
const heading = (words: string) => new RegExp(`^${NUMBER}${anyOf(words)}[.:]?$`, 'imu');

const INTRODUCTION_WORDS =
  'introduction|background|motivation|einleitung|einführung|introducción|introduzione|introdução|inleiding|wstęp|úvod|введение|εισαγωγή|引言|绪论|はじめに';
const KEYWORD_WORDS =
  'key ?words|index terms|categories and subject|ccs concepts|pacs|mots.cl[ée]s|schlüsselwörter|palabras clave|palavras.chave|关键词';

export const ABSTRACT = new RegExp(
  `^${anyOf('abstract|summary|executive summary|zusammenfassung|kurzfassung|résumé|resumen|resumo|sommario|riassunto|samenvatting|streszczenie|abstrakt|аннотация|περίληψη|摘要|概要')}(?:$| ?[.:：—–-]+ ?|(?<=abstract) (?=.{30}))`,
  'imu',
);
export const AFTER_ABSTRACT = new RegExp(
  `^(?:${NUMBER}${anyOf(`${INTRODUCTION_WORDS}|contents`)}\\W?$|${anyOf(KEYWORD_WORDS)}|1\\.? \\p{L}[^.]{2,50}$|1$)`,
  'iu',
);
export const KEYWORDS = new RegExp(`^${anyOf(KEYWORD_WORDS)}`, 'imu');
export const INTRODUCTION = heading(INTRODUCTION_WORDS);
export const CONCLUSION = heading(
  'conclusions?(?: and .{4,30})?|concluding remarks|discussion|results|related work|future work|summary(?: and .{4,30})?|acknowledge?ments?|fazit|conclusiones|conclusioni|conclusão|заключение|结论',
);
export const REFERENCES = heading(
  'references(?: and notes| cited)?|bibliography|literature cited|works cited|literatur(?:verzeichnis)?|références|bibliographie|referencias|referências|bibliograf[ií]a|riferimenti bibliografici|literatura|список литературы|литература|αναφορές|参考文献',
);

export const MONTH =
  '\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|fév|mär|avr|mai|juin|juil|août|okt|déc|dez|enero|abril|agosto|dic|spring|summer|fall|autumn|winter)';

const UNSPACED = /[\u3040-\u9fff]/g;

/** Counts words. In Chinese and Japanese, two characters count as one word. */
export function countWords(text: string): number {
  return (text.match(/\p{L}{2,}/gu)?.length ?? 0) + Math.floor((text.match(UNSPACED)?.length ?? 0) / 2);
}

/** Returns true if a line reads as part of a paragraph. */
export function isProse(line: string): boolean {
  return (line.match(/(?:^| )[\p{Ll}\p{Lo}]{2,}/gu)?.length ?? 0) >= 5 || (line.match(UNSPACED)?.length ?? 0) >= 18;
}
