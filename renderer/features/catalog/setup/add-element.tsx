import { Plus } from 'lucide-react';
import { useState } from 'react';
import { DUBLIN_CORE } from '../../../../shared/metadata/elements.ts';
import { MAX_ELEMENTS, nameForElement, type TemplateElement } from '../../../../shared/metadata/template.ts';
import { Button } from '../../../ui/button.tsx';

interface Props {
  elements: TemplateElement[];
  /** These are the elements of all templates. */
  known: TemplateElement[];
  onAdd: (element: TemplateElement) => void;
}

/** Adds an element that another template has, or a new one that refines a Dublin Core element. */
export function AddElement({ elements, known, onAdd }: Props) {
  const [label, setLabel] = useState('');
  const [base, setBase] = useState('subject');
  const names = elements.map(({ name }) => name);
  const others = known.filter(({ name }) => !names.includes(name));
  const isFull = elements.length >= MAX_ELEMENTS;

  function addNew() {
    const name = nameForElement(base, label, names);
    onAdd({ name, label: label.trim(), isMain: true, isMandatory: false, isLong: false });
    setLabel('');
  }

  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        if (label.trim() && !isFull) addNew();
      }}
    >
      <input
        aria-label="Label of a new element"
        placeholder="A new element’s label"
        maxLength={100}
        value={label}
        onChange={({ target }) => setLabel(target.value)}
      />
      <label className="row muted">
        exported as
        <select value={base} onChange={({ target }) => setBase(target.value)}>
          {DUBLIN_CORE.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <Button type="submit" icon={Plus} isDisabled={label.trim() === '' || isFull}>
        Add
      </Button>
      <span className="spacer" />
      <select
        aria-label="Add a known element"
        disabled={others.length === 0 || isFull}
        value=""
        onChange={({ target }) => {
          const element = others.find(({ name }) => name === target.value);
          if (element) onAdd({ ...element, isMain: true, isMandatory: false });
        }}
      >
        <option value="">Add a known element…</option>
        {others.map((element) => (
          <option key={element.name} value={element.name}>
            {element.label}
          </option>
        ))}
      </select>
    </form>
  );
}
