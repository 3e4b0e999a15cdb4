import { type ComponentProps, type KeyboardEvent, useEffect, useId, useState } from 'react';

export interface Suggestion {
  label: string;
  detail?: string;
}

interface Props<Item> extends Omit<ComponentProps<'input'>, 'onChange' | 'value'> {
  value: string;
  suggestions: Item[];
  /** A menu's list is always open below the field, with its first entry chosen. */
  isMenu?: boolean;
  onChange: (text: string) => void;
  onPick: (item: Item) => void;
}

/** Shows a text field with a list under it, which opens on typing or the down arrow. */
export function SuggestInput<Item extends Suggestion>({
  suggestions,
  isMenu,
  onChange,
  onPick,
  ...input
}: Props<Item>) {
  const id = useId();
  const none = isMenu ? 0 : -1;
  const [isWanted, setWanted] = useState(false);
  const [active, setActive] = useState(none);
  const isOpen = (isMenu || isWanted) && suggestions.length > 0;
  useEffect(() => void document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }), [id, active]);

  function show(wanted: boolean, at = none) {
    setWanted(wanted);
    setActive(at);
  }

  function pick(item: Item) {
    show(false);
    onPick(item);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const chosen = isOpen ? suggestions[active] : undefined;
    if (event.nativeEvent.isComposing) return;
    // Ctrl+Enter takes the chosen entry, and then goes on to whatever else it does on the screen.
    if (event.key === 'Enter' && chosen && (event.ctrlKey || event.metaKey)) return pick(chosen);
    if (event.key === 'ArrowDown') show(true, Math.min(suggestions.length - 1, active + 1));
    else if (event.key === 'ArrowUp' && isOpen) setActive(Math.max(none, active - 1));
    else if (event.key === 'Enter' && chosen) pick(chosen);
    else if (event.key === 'Escape' && isOpen && !isMenu) show(false);
    else return input.onKeyDown?.(event);
    event.preventDefault();
    event.stopPropagation();
    event.nativeEvent.stopImmediatePropagation();
  }

  return (
    <div className={isMenu ? 'suggest as-menu' : 'suggest'}>
      <input
        {...input}
        role="combobox"
        autoComplete="off"
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={isOpen ? id : undefined}
        aria-activedescendant={isOpen && active >= 0 ? `${id}-${active}` : undefined}
        onKeyDown={onKeyDown}
        onClick={() => show(true)}
        onBlur={() => show(false)}
        onChange={(event) => {
          show(true);
          onChange(event.target.value);
        }}
      />
      {isOpen && (
        <div
          id={id}
          className="popover"
          role="listbox"
          aria-label="Suggestions"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map((item, at) => (
            <div
              key={`${at} ${item.label}`}
              id={`${id}-${at}`}
              className="row"
              role="option"
              aria-selected={at === active}
              onClick={() => pick(item)}
            >
              <span className="clip">{item.label}</span>
              {item.detail && <span className="clip muted">{item.detail}</span>}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
