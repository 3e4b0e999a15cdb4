// Lists the addresses that a GET form stands for when its fields are closed lists.
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import type { Reason } from '../../../shared/reasons.ts';
import { onlySubmits } from '../../../shared/scope/harm.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import type { Attributes } from '../../markup/markup.ts';
import { outputEncoding, type Reference, resolveUrl } from './reference.ts';

export const MAX_COMBINATIONS = 200;
const MAX_BUTTONS = 10;

const FORM_ESCAPES = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

/** Holds the values that a field can send, the preset one first. Null sends nothing. */
interface Field {
  name: string;
  type: string;
  values: (string | null)[];
}

interface Button {
  label: string;
  attributes: Attributes;
}

interface Form {
  attributes: Attributes;
  fields: Field[];
  buttons: Button[];
}

/** Gathers the forms of a document from its tags. */
export class FormReader {
  readonly forms: Form[] = [];
  /** Holds the values of menus that jump to the chosen page. */
  readonly jumps: string[] = [];
  private readonly byId = new Map<string, Form>();
  private form: Form | undefined;
  private select: { field: Field; jumps: boolean } | undefined;
  private option: { attributes: Attributes; text: string } | undefined;
  private button: Button | undefined;

  open(tag: string, attributes: Attributes): void {
    if (tag === 'option' || tag === 'optgroup') this.endOption();
    if (tag === 'option') this.option = { attributes, text: '' };
    else if (tag === 'form' && !this.form) {
      this.form = Object.assign(this.named(attributes.id), { attributes });
      this.forms.push(this.form);
    } else if (/^(?:input|select|textarea|button)$/.test(tag) && attributes.disabled === undefined) {
      this.addControl(tag, attributes, attributes.form ? this.named(attributes.form) : this.form);
    }
  }

  text(text: string): void {
    if (this.option) this.option.text += text;
    if (this.button) this.button.label += text;
  }

  close(tag: string): void {
    if (tag === 'option' || tag === 'select') this.endOption();
    if (tag === 'select') this.select = undefined;
    if (tag === 'button') this.button = undefined;
    if (tag === 'form') this.form = undefined;
  }

  private named(id: string | undefined): Form {
    const form = (id === undefined ? undefined : this.byId.get(id)) ?? { attributes: {}, fields: [], buttons: [] };
    if (id !== undefined) this.byId.set(id, form);
    return form;
  }

  private addControl(tag: string, attributes: Attributes, form: Form | undefined): void {
    const type = tag === 'input' || tag === 'button' ? (attributes.type ?? (tag === 'input' ? 'text' : 'submit')) : tag;
    const field: Field = { name: attributes.name ?? '', type: type.toLowerCase(), values: [attributes.value ?? ''] };
    if (tag === 'select') {
      field.values = [];
      this.select = { field, jumps: attributes.onchange !== undefined };
    }
    if (!form || field.type === 'button' || field.type === 'reset') return;

    if (field.type === 'submit' || field.type === 'image') {
      const button = { label: tag === 'input' ? (attributes.value ?? '') : '', attributes };
      if (form.buttons.length < MAX_BUTTONS) form.buttons.push(button);
      if (tag === 'button') this.button = button;
      return;
    }
    if (field.type === 'checkbox') {
      const value = attributes.value ?? 'on';
      field.values = attributes.checked === undefined ? [null, value] : [value, null];
    } else if (field.type === 'radio') {
      field.values = [];
      const group = form.fields.findLast((other) => other.type === 'radio' && other.name === field.name);
      addChoice(group ?? field, attributes.value ?? 'on', attributes.checked !== undefined);
      if (group) return;
    } else if (attributes.readonly !== undefined) {
      field.type = 'hidden';
    }
    form.fields.push(field);
  }

  private endOption(): void {
    const { option, select } = this;
    this.option = undefined;
    if (!option || !select || option.attributes.disabled !== undefined) return;
    const value = option.attributes.value ?? option.text.replace(/\s+/g, ' ').trim();
    addChoice(select.field, value, option.attributes.selected !== undefined);
    if (select.jumps && /^\S*(?:\/|\.[a-z]{3,4}\b)\S*$/i.test(value)) this.jumps.push(value);
  }
}

function addChoice(field: Field, value: string, isPreset: boolean): void {
  if (isPreset) field.values.unshift(value);
  else field.values.push(value);
}

/** Yields a value's index for each field. Every value comes once before any two are varied together. */
export function* combinations(sizes: number[]): Generator<number[]> {
  const chosen = sizes.map(() => 0);
  const variable = sizes.flatMap((size, field) => (size > 1 ? [field] : []));
  function* vary(count: number, from: number): Generator<number[]> {
    if (count === 0) return yield [...chosen];
    for (let at = from; at + count <= variable.length; at++) {
      const field = variable[at] ?? 0;
      for (chosen[field] = 1; chosen[field] < (sizes[field] ?? 0); chosen[field]++) yield* vary(count - 1, at + 1);
      chosen[field] = 0;
    }
  }
  for (let count = 0; count <= variable.length; count++) yield* vary(count, 0);
}

/** Returns the fields as closed lists, or undefined if one needs typing and the seed has no search terms. */
function closedFields(form: Form, button: Button | undefined, searchTerms: string[]): Field[] | undefined {
  const method = button?.attributes.formmethod ?? form.attributes.method ?? '';
  const asksPersonal = form.fields.some(({ type }) => /^(?:password|email|tel|file|textarea)$/.test(type));
  if (/^\s*(?:post|dialog)/i.test(method) || asksPersonal) return undefined;
  const pressed: Field = {
    name: button?.attributes.name ?? '',
    type: 'submit',
    values: [button?.attributes.value ?? ''],
  };
  const fields = [...form.fields, pressed].filter(({ name, values }) => name !== '' && values.length > 0);
  const typed = fields.filter(({ type }) => !/^(?:select|radio|checkbox|hidden|submit)$/.test(type));
  if (typed.length === 0) return fields;
  const box = typed.find(({ type }) => type === 'search' || type === 'text');
  if (!box || searchTerms.length === 0) return undefined;
  return fields.map((field) => (field === box ? { ...field, values: searchTerms } : field));
}

interface Source {
  url: string;
  base: string;
  charset: string;
  searchTerms: string[];
}

interface Submissions {
  references: Reference[];
  note?: Reason;
}

export function formReferences(form: Form, document: Source): Submissions[] {
  return form.buttons.length > 0
    ? form.buttons.map((button) => submissions(form, button, document))
    : [submissions(form, undefined, document)];
}

function submissions(form: Form, button: Button | undefined, document: Source): Submissions {
  const fields = closedFields(form, button, document.searchTerms);
  const target = button?.attributes.formaction ?? form.attributes.action;
  const action = target ? resolveUrl(target, document.base, document.charset) : document.url;
  if (!fields || !action || (fields.length === 0 && !target)) return { references: [] };

  const charset = normalizeEncoding(form.attributes['accept-charset'] ?? '') ?? document.charset;
  const encode = (text: string) => percentEncodeAfterEncoding(outputEncoding(charset), text, FORM_ESCAPES, true);
  const address = withoutFragment(action).replace(/\?.*/, '');
  const label = button && !onlySubmits(button.label) ? button.label : undefined;
  const limit = Math.max(MAX_COMBINATIONS, document.searchTerms.length);
  const references: Reference[] = [];
  for (const chosen of combinations(fields.map(({ values }) => values.length))) {
    if (references.length === limit) {
      return {
        references,
        note: { code: 'tooManyCombinations', url: address, limit },
      };
    }
    const pairs = fields.flatMap(({ name, values }, at) => {
      const value = values[chosen[at] ?? 0];
      return typeof value === 'string' ? [`${encode(name)}=${encode(value)}`] : [];
    });
    const url = resolveUrl(`${address}?${pairs.join('&')}`, address);
    if (!url) break;
    references.push({ url, kind: 'form', label });
  }
  return { references };
}
