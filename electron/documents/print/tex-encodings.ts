// Lists the glyph at each code of TeX's fonts. A blank stands for a glyph that is no text.

function table(glyphs: string): string[] {
  return glyphs.split('').map((glyph) => glyph.trim());
}

function range(first: number, last: number): string {
  return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, at) => first + at));
}

const GREEK = 'ΓΔΘΛΞΠΣΥΦΨΩ';
const ACCENTS = 'ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ';
const CAPITALS = range(65, 90);
const SMALL = range(97, 122);

/** Computer Modern's text fonts (OT1). */
export const TEX_TEXT = table(`${GREEK}ﬀﬁﬂﬃﬄ${ACCENTS} !”#$%&’()*+,-./0123456789:;¡=¿?@${CAPITALS}[“]ˆ˙‘${SMALL}–—˝˜¨`);
export const TEX_TYPEWRITER = table(`${GREEK}↑↓'¡¿${ACCENTS}${range(32, 126)}¨`);
/** The European fonts (T1). */
export const CORK = table(
  `\`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—  ıȷﬀﬁﬂﬃﬄ !"#$%&’${range(40, 95)}‘${SMALL}{|}~-` +
    'ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£' +
    `${range(192, 214)}Œ${range(216, 222)}ẞ${range(224, 246)}œ${range(248, 254)}ß`,
);
/** PostScript's own fonts as TeX uses them (8r): close to Windows Latin 1. */
export const TEX_BASE = table(
  ` ˙ﬁﬂ⁄˝Łł˛˚ ˘− Žžˇıȷﬀﬃﬄ        \`' !"#$%&’${range(40, 95)}‘${SMALL}{|}~ € ‚ƒ„…†‡ˆ‰Š‹Œ      “”•–—˜™š›œ  Ÿ${range(160, 255)}`,
);
export const MATH_ITALIC = table(
  `${GREEK}αβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁  ▹◃0123456789.,</>⋆∂${CAPITALS}♭♮♯⌣⌢ℓ${SMALL}ıȷ℘  `,
);
export const MATH_SYMBOLS = table(
  `−·×∗÷⋄±∓⊕⊖⊗⊘⊙○∘•≍≡⊆⊇≤≥≼≽∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽/ ∀∃¬∅ℜℑ⊤⊥ℵ${CAPITALS}∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠`,
);
