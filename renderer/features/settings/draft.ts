// Unsaved changes to the own settings of one or many rows, of a collection or of the archive.
import { type OwnSettings, type Rule, type SeedSettings, withoutUnset } from '../../../shared/api/settings.ts';

export type SettingName = Exclude<keyof SeedSettings, 'rules'>;

export interface Draft {
  /** What is being edited: one layer for each row. */
  layers: OwnSettings[];
  /** Each layer has here what holds where it says nothing. */
  below: SeedSettings[];
  /** The touched fields. One that is there but undefined goes back to the default. */
  edits: OwnSettings;
}

export interface Shown<Value> {
  /** Undefined where the rows differ. */
  value: Value | undefined;
  isOwn: boolean;
}

function common<Value>(values: Value[]): Value | undefined {
  const first = JSON.stringify(values[0]);
  return values.every((value) => JSON.stringify(value) === first) ? values[0] : undefined;
}

export function shown<Name extends SettingName>(draft: Draft, name: Name): Shown<SeedSettings[Name]> {
  const layers: Partial<SeedSettings>[] = name in draft.edits ? draft.layers.map(() => draft.edits) : draft.layers;
  const own = layers.map((layer) => layer[name]);
  // Null is a value: no limit.
  const values = draft.below.map((below, at) => (own[at] === undefined ? below[name] : own[at]));
  return { value: common(values), isOwn: own.some((value) => value !== undefined) };
}

/** Undefined where the rows have different rules. */
export function commonRules(layers: OwnSettings[]): Rule[] | undefined {
  return common(layers.map(({ rules }) => rules ?? []));
}

/** Where the rows' rules differ, none of them is shown, so the edited ones are added and replace nothing. */
export function edited(layer: OwnSettings, edits: OwnSettings, addsRules: boolean): OwnSettings {
  const kept = addsRules || !edits.rules ? (layer.rules ?? []) : [];
  const rules = [...kept, ...(edits.rules ?? [])];
  return withoutUnset({ ...layer, ...edits, rules: rules.length > 0 ? rules : undefined });
}
