import { ArrowDown, ArrowUp, X } from 'lucide-react';
import type { CatalogSetup } from '../../../../shared/api/catalog.ts';
import { holdsList, offersTerms, type TemplateElement } from '../../../../shared/metadata/template.ts';
import { IconButton } from '../../../ui/button.tsx';

const SWITCHES = [
  { name: 'isMandatory', heading: 'Mandatory', says: 'is mandatory', help: 'It must be filled in before a review' },
  { name: 'isMain', heading: 'Shown', says: 'is always shown', help: 'The form shows it even while it is empty' },
  { name: 'isList', heading: 'List', says: 'is a list', help: 'It usually has several values, and a merge keeps all' },
  { name: 'isLong', heading: 'Long', says: 'is long', help: 'It has room for paragraphs, and no pick list' },
] as const;

interface Props {
  elements: TemplateElement[];
  vocabularies: CatalogSetup['vocabularies'];
  onChange: (elements: TemplateElement[]) => void;
}

function ElementRow({ at, elements, vocabularies, onChange }: Props & { at: number }) {
  const element = elements[at] as TemplateElement;
  const { name, label, hint, vocabulary } = element;
  const called = label || name;
  const change = (changes: Partial<TemplateElement>) => onChange(elements.with(at, { ...element, ...changes }));
  const moveTo = (place: number) => onChange(elements.toSpliced(at, 1).toSpliced(place, 0, element));
  const isOn = { ...element, isList: holdsList({ elements }, name) };
  return (
    <tr>
      <td>
        <input
          aria-label={`Label of ${name}`}
          aria-invalid={label.trim() === ''}
          maxLength={100}
          value={label}
          onChange={({ target }) => change({ label: target.value })}
        />
      </td>
      <td className="muted clip" title={name}>
        {name}
      </td>
      {SWITCHES.map((one) => (
        <td key={one.name} className="switch">
          <input
            type="checkbox"
            aria-label={`${called} ${one.says}`}
            checked={isOn[one.name]}
            onChange={({ target }) => change({ [one.name]: target.checked })}
          />
        </td>
      ))}
      <td>
        <select
          aria-label={`Pick list of ${called}`}
          disabled={!offersTerms(element)}
          value={vocabulary ?? ''}
          onChange={({ target }) => change({ vocabulary: target.value || undefined })}
        >
          <option value="">None</option>
          {vocabularies.map((list) => (
            <option key={list.id} value={list.id}>
              {list.name}
            </option>
          ))}
        </select>
      </td>
      <td>
        <input
          aria-label={`Hint for ${called}`}
          maxLength={500}
          value={hint ?? ''}
          onChange={({ target }) => change({ hint: target.value || undefined })}
        />
      </td>
      <td>
        <div className="row">
          <IconButton icon={ArrowUp} label={`Move ${called} up`} isDisabled={at === 0} onPress={() => moveTo(at - 1)} />
          <IconButton
            icon={ArrowDown}
            label={`Move ${called} down`}
            isDisabled={at === elements.length - 1}
            onPress={() => moveTo(at + 1)}
          />
          <IconButton
            icon={X}
            label={`Take ${called} out`}
            isDisabled={elements.length === 1}
            onPress={() => onChange(elements.toSpliced(at, 1))}
          />
        </div>
      </td>
    </tr>
  );
}

export function ElementRows(props: Props) {
  return (
    <div className="scroll-box record-table template-elements">
      <table aria-label="Elements">
        <thead>
          <tr>
            <th>Label</th>
            <th>Name in Search</th>
            {SWITCHES.map(({ name, heading, help }) => (
              <th key={name} className={`switch ${name}`} title={help}>
                {heading}
              </th>
            ))}
            <th>Pick list</th>
            <th>Hint</th>
            <th className="order">Order</th>
          </tr>
        </thead>
        <tbody>
          {props.elements.map(({ name }, at) => (
            <ElementRow key={name} at={at} {...props} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
