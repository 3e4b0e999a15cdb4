import { REVIEWED } from '../../../shared/metadata/elements.ts';
import { labelOf, mandatoryIn } from '../../../shared/metadata/template.ts';
import type { Templates } from '../templates.ts';
import type { Editable, FieldChange } from './editor.ts';

export interface Refusal {
  change: FieldChange;
  reason: string;
}

/** Keeps a change from leaving a record reviewed with a mandatory element empty, however the change is made. */
export class MandatoryElements {
  private inUse: ReturnType<Templates['inUse']> | undefined;

  constructor(private readonly templates: Templates) {}

  /** Returns those of one record's changes that must not be made. */
  refusals({ drafted, edits }: Editable, changes: FieldChange[]): Refusal[] {
    const changeOf = (name: string) => changes.find(({ element }) => element === name);
    const isEmpty = (name: string) => {
      const change = changeOf(name);
      return ((change ? change.value : edits[name]) ?? drafted[name] ?? []).length === 0;
    };
    if (changes.length === 0 || isEmpty(REVIEWED)) return [];
    const { template, fault } = (this.inUse ??= this.templates.inUse());
    const empty = mandatoryIn(template).filter(isEmpty);
    const review = changeOf(REVIEWED);
    if (review && fault) return [{ change: review, reason: fault }];
    if (review && empty.length > 0) {
      const labels = empty.map((name) => labelOf(template, name)).join(', ');
      return [{ change: review, reason: `${labels} must be filled in before a record is reviewed.` }];
    }
    return changes
      .filter(({ element }) => empty.includes(element))
      .map((change) => ({
        change,
        reason: `${labelOf(template, change.element)} is mandatory, and cannot be emptied while a record is reviewed.`,
      }));
  }
}
