import { CornerLeftDown, Minus, Pencil, Plus, RotateCcw, ScanText } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffectEvent, useId, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import {
  areSame,
  MAX_VALUE_LENGTH,
  MAX_VALUES,
  normalizeValues,
  type Value,
} from '../../../../shared/metadata/elements.ts';
import { offersTerms, type TemplateElement } from '../../../../shared/metadata/template.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { IconButton } from '../../../ui/button.tsx';
import { SuggestInput } from '../../../ui/suggest-input.tsx';
import { useTerms } from '../use-terms.ts';

interface Props {
  element: TemplateElement;
  texts: string[];
  /** The saved values tell where each text came from. */
  saved: Value[];
  onChange: (texts: string[]) => void;
  /** The callback is given only for an element that a person has changed. */
  onRestore?: () => void;
  /** New values are added to a list. In another element they replace the one that it has. */
  isList: boolean;
  /** The field takes the focus whenever this is set. */
  takesFocus: boolean;
  onFocus: () => void;
  /** This is shown below the values. */
  children?: ReactNode;
}

const ORIGINS = {
  extracted: { icon: ScanText, word: 'Extracted' },
  inherited: { icon: CornerLeftDown, word: 'Inherited' },
  entered: { icon: Pencil, word: 'Entered' },
};

function Origin({ value }: { value: Value }) {
  const { icon: Icon, word } = ORIGINS[value.origin];
  const source = value.from ? readableUrl(value.from) : 'the seed’s row';
  const detail = { extracted: 'from the object itself', inherited: `from ${source}`, entered: 'by a person' }[
    value.origin
  ];
  return (
    <span className={`origin ${value.origin}`} title={`${word} ${detail}`}>
      {value.text && (
        <>
          <Icon /> <span>{word}</span>
        </>
      )}
    </span>
  );
}

/** Edits one element. Tab goes from value to value, Enter adds a value, and saving drops an empty one. */
export function ElementField(props: Props) {
  const { element, texts, saved, onRestore, isList, takesFocus, children } = props;
  const { name, label, hint, isMandatory, isLong, vocabulary } = element;
  const id = useId();
  const group = useRef<HTMLDivElement>(null);
  const [hasFocus, setFocus] = useState(false);
  const find = useTerms(name, hasFocus);
  const addsValue = (isList ? texts.length > 0 : texts.length > 1) && texts.at(-1) !== '' && texts.length < MAX_VALUES;
  const readyForTyping = addsValue ? [...texts, ''] : texts;
  // Saving trims the values and drops empty ones, which must not move the cursor of someone who is still typing.
  const [typed, setTyped] = useState(takesFocus ? readyForTyping : texts);
  const isAsTyped = areSame(normalizeValues(typed), normalizeValues(texts));
  const [resets, setResets] = useState(0);
  if (!isAsTyped) {
    setTyped(hasFocus ? readyForTyping : texts);
    if (hasFocus) setResets(resets + 1);
  }
  const shown = typed.length > 0 ? typed : [''];
  const isMissing = isMandatory && !texts.some((text) => text.trim());

  /** Puts the cursor where typing cannot run into a value that is already there. */
  const land = useEffectEvent(() => {
    const field = [...(group.current?.querySelectorAll<HTMLInputElement>('input, textarea') ?? [])].at(-1);
    field?.focus();
    field?.select();
  });
  useLayoutEffect(() => void (takesFocus && land()), [takesFocus]);
  // A value may be inherited or put back under the cursor.
  useLayoutEffect(() => void (resets > 0 && land()), [resets]);

  function onChange(changed: string[]) {
    // Both change in one drawing, or the field would take its own change for one from outside.
    flushSync(() => {
      setTyped(changed);
      props.onChange(changed);
    });
  }

  function changeAndFocus(changed: string[], at: number) {
    onChange(changed);
    group.current?.querySelectorAll<HTMLElement>('input, textarea')[at]?.focus();
  }

  function addAfter(at: number) {
    if (shown[at] === '' || shown.length >= MAX_VALUES) changeAndFocus(shown, at);
    else changeAndFocus(shown.toSpliced(at + 1, 0, ''), at + 1);
  }

  function onKeyDown(event: KeyboardEvent, at: number) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter') addAfter(at);
    else if (event.key === 'Backspace' && !event.repeat && shown[at] === '' && at > 0)
      changeAndFocus(shown.toSpliced(at, 1), at - 1);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={group}
      className="element"
      role="group"
      aria-label={label}
      onFocus={({ target }) => {
        setFocus(target.matches('input, textarea'));
        props.onFocus();
      }}
      onBlur={() => setFocus(false)}
    >
      <div className="element-name">
        <label htmlFor={id} title={name} className={isMissing ? 'danger' : undefined}>
          {label}
          {isMandatory && <abbr title="Mandatory"> *</abbr>}
        </label>
        {onRestore && (
          <IconButton
            icon={RotateCcw}
            label={`Go back to the automatic ${label}`}
            excludeFromTabOrder
            onPress={onRestore}
          />
        )}
      </div>
      {shown.map((text, at) => {
        const set = (changed: string) => onChange(shown.with(at, changed));
        const common = {
          id: at === 0 ? id : undefined,
          'aria-label': at === 0 ? label : `${label} ${at + 1}`,
          'aria-invalid': isMissing,
          'data-element': name,
          dir: 'auto',
          maxLength: MAX_VALUE_LENGTH,
          placeholder: vocabulary ? 'Type, or press ↓ for the list' : hint,
          value: text,
        };
        return (
          <div key={at} className="element-value">
            {isLong || text.includes('\n') ? (
              <textarea {...common} onChange={(event) => set(event.target.value)} />
            ) : !offersTerms(element) ? (
              <textarea
                {...common}
                className="wrapping-line"
                onChange={(event) => set(event.target.value.replaceAll('\n', ' '))}
                onKeyDown={(event) => onKeyDown(event, at)}
              />
            ) : (
              <SuggestInput
                {...common}
                title={text}
                suggestions={find(text)}
                onChange={set}
                onPick={(term) => set(term.label)}
                onKeyDown={(event) => onKeyDown(event, at)}
              />
            )}
            <Origin value={saved.find((value) => value.text === text) ?? { text, origin: 'entered' }} />
            <IconButton
              icon={Minus}
              label={`Remove this ${label}`}
              excludeFromTabOrder
              isDisabled={text === '' && shown.length === 1}
              onPress={() => onChange(shown.toSpliced(at, 1))}
            />
            <IconButton icon={Plus} label={`Add another ${label}`} excludeFromTabOrder onPress={() => addAfter(at)} />
          </div>
        );
      })}
      {children}
    </div>
  );
}
