import { Minus, Plus } from 'lucide-react';
import { useState } from 'react';
import type { Template } from '../../../shared/metadata/template.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { SuggestInput } from '../../ui/suggest-input.tsx';
import { useTerms } from '../catalog/use-terms.ts';
import { searchFor } from './state.ts';

const MATCHES = {
  all: 'has all the words',
  phrase: 'has the phrase',
  any: 'has any of the words',
  none: 'has none of the words',
  without: 'does not have the phrase',
};
/** A term that is picked from a list is matched as a phrase, and these still rule it out. */
const EXCLUDING = ['none', 'without'];

interface Condition {
  element: string;
  match: keyof typeof MATCHES;
  text: string;
}

/** Writes a condition in the search box's syntax, which users can learn from it. */
function written({ element, match, text }: Condition): string {
  const prefix = element && `${element}:`;
  const words = text.split(/[\s"“”„]+/).filter(Boolean);
  if (words.length === 0) return '';
  if (match === 'phrase' || match === 'without')
    return `${match === 'without' ? '-' : ''}${prefix}"${words.join(' ')}"`;
  const terms = words.map(
    (word) => prefix + (/^(?!(?:OR|AND|NOT)$)[\p{L}\p{N}]+\*?$/u.test(word) ? word : `"${word}"`),
  );
  return terms.map((term) => (match === 'none' ? `-${term}` : term)).join(match === 'any' ? ' OR ' : ' ');
}

function ConditionRow({
  template,
  condition,
  onChange,
}: {
  template: Template;
  condition: Condition;
  onChange: (changed: Condition) => void;
}) {
  const { element, match, text } = condition;
  const find = useTerms(element, element !== '');
  const hasList = template.elements.some(({ name, vocabulary }) => name === element && vocabulary);
  return (
    <>
      <select
        aria-label="Element"
        value={element}
        onChange={({ target }) => onChange({ ...condition, element: target.value })}
      >
        <option value="">Anywhere</option>
        <option value="text">Full text</option>
        {template.elements.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      <select
        aria-label="How it matches"
        value={match}
        onChange={({ target }) => onChange({ ...condition, match: target.value as Condition['match'] })}
      >
        {Object.entries(MATCHES).map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </select>
      <SuggestInput
        aria-label="Words"
        className={hasList ? 'has-list' : undefined}
        placeholder={hasList ? 'Choose from the list, or type' : undefined}
        value={text}
        suggestions={find(text)}
        onChange={(typed) => onChange({ ...condition, text: typed })}
        onPick={({ label }) =>
          onChange({ element, match: EXCLUDING.includes(match) ? 'without' : 'phrase', text: label })
        }
      />
    </>
  );
}

export function ElementForm({ template }: { template: Template }) {
  const blank = (element: string): Condition => ({ element, match: 'all', text: '' });
  const [conditions, setConditions] = useState(['title', 'subject'].map(blank));
  return (
    <form
      className="card element-form"
      aria-label="Search by element"
      onSubmit={(event) => {
        event.preventDefault();
        searchFor({ text: conditions.map(written).filter(Boolean).join(' ') });
      }}
    >
      {conditions.map((condition, at) => (
        <div key={at} className="row" role="group" aria-label={`Condition ${at + 1}`}>
          <ConditionRow
            template={template}
            condition={condition}
            onChange={(changed) => setConditions(conditions.with(at, changed))}
          />
          <IconButton
            icon={Minus}
            label="Remove this condition"
            isDisabled={conditions.length === 1}
            onPress={() => setConditions(conditions.toSpliced(at, 1))}
          />
        </div>
      ))}
      <div className="row">
        <Button icon={Plus} onPress={() => setConditions([...conditions, blank('')])}>
          Add a condition
        </Button>
        <span className="spacer" />
        <Button isPrimary type="submit">
          Find
        </Button>
      </div>
    </form>
  );
}
