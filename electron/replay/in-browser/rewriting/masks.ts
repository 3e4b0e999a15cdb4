// Hides from wabac's rules what they would spoil. They are patterns, and cannot tell code from a string.
import { type Token, tokTypes } from 'acorn';

/** This global function rewrites the argument of `eval`. */
export const EVAL_SOURCE = '__WB_evalSource';

const RULE_WORDS = ['this', 'location', 'eval', 'postMessage', 'import'];
const RULE_WORD = new RegExp(RULE_WORDS.join('|'), 'g');
const LITERALS = [tokTypes.string, tokTypes.template, tokTypes.regexp];
/** `Function('return this')` asks for the window, and must get its stand-in. */
const ASKS_FOR_WINDOW = /^.return this;?.$/;

/** wabac would call `eval` from a function of its own, where the code finds and declares other variables. */
const EVAL_OPENING = `((globalThis.${EVAL_SOURCE} || ((source) => source))(`;
const EVAL_CLOSING = '))';

/** A mask is one noncharacter in place of one character, so that all offsets stay. It stands for one of these. */
const MEANINGS = [...RULE_WORDS.map((word) => word.charAt(0)), EVAL_OPENING, EVAL_CLOSING];
const FIRST_MASK = 0xfdd0;
const MASK = /[\ufdd0-\ufdd6]/g;

export function unmasked(code: string): string {
  return code.replace(MASK, (mask) => MEANINGS[mask.charCodeAt(0) - FIRST_MASK] ?? mask);
}

/** Takes a script's tokens in order, and masks the words in its literals and the brackets of its calls of `eval`. */
export class Masks {
  private readonly masks: { at: number; meaning: string }[] = [];
  /** Holds each open bracket's offset if it begins a call of `eval`, and else undefined. */
  private readonly brackets: (number | undefined)[] = [];
  private closedEval: { opening: number; closing: number } | undefined;
  private last: Token | undefined;
  private beforeLast: Token | undefined;

  constructor(
    private readonly source: string,
    private readonly options: { masksLiterals: boolean },
  ) {}

  take(token: Token): void {
    const { type, start } = token;
    // With a body after it, `eval(…)` defines a method.
    if (this.closedEval && type !== tokTypes.braceL) {
      const { opening, closing } = this.closedEval;
      this.masks.push({ at: opening, meaning: EVAL_OPENING }, { at: closing, meaning: EVAL_CLOSING });
    }
    this.closedEval = undefined;
    if (type === tokTypes.parenL) {
      const isEval = this.textOf(this.last) === 'eval' && !/^(?:\??\.|new)$/.test(this.textOf(this.beforeLast));
      if (isEval && this.last) this.masks.push({ at: this.last.start, meaning: 'e' });
      this.brackets.push(isEval ? start : undefined);
    } else if (type === tokTypes.parenR) {
      const opening = this.brackets.pop();
      if (opening !== undefined) this.closedEval = { opening, closing: start };
    } else if (this.options.masksLiterals && LITERALS.includes(type)) {
      this.maskLiteral(token);
    }
    this.beforeLast = this.last;
    this.last = token;
  }

  applied(): string {
    let code = '';
    for (const { at, meaning } of this.masks.sort((one, other) => one.at - other.at)) {
      code += this.source.slice(code.length, at) + String.fromCharCode(FIRST_MASK + MEANINGS.indexOf(meaning));
    }
    return code + this.source.slice(code.length);
  }

  private textOf(token: Token | undefined): string {
    return token ? this.source.slice(token.start, token.end) : '';
  }

  private maskLiteral(token: Token): void {
    const literal = this.textOf(token);
    // wabac resolves an import's address, which would escape a mask.
    if (/^(?:from|import)$/.test(this.textOf(this.last)) || ASKS_FOR_WINDOW.test(literal)) return;
    for (const { index } of literal.matchAll(RULE_WORD)) {
      this.masks.push({ at: token.start + index, meaning: literal.charAt(index) });
    }
  }
}
