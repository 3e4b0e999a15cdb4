import { type ReactNode, useLayoutEffect, useRef } from 'react';

interface Props {
  label: string;
  className: string;
  /** It takes the focus whenever this changes to something other than undefined. */
  focusOn: unknown;
  /** Gets each key that is stopped. One that types nothing comes as a space. */
  onStopped?: (text: string) => void;
  onEscape: () => void;
  children: ReactNode;
}

/** Stops the keys of someone who types on without looking, where they would go into a field that they were not meant for. */
export function KeyStop({ label, className, focusOn, onStopped, onEscape, children }: Props) {
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (focusOn !== undefined && panel.current?.focus()), [focusOn]);
  return (
    <div
      ref={panel}
      className={`key-stop ${className}`}
      role="group"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={(event) => {
        const isText = event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey;
        if (event.key === 'Escape') onEscape();
        else if (isText || ['Enter', 'Tab', 'ArrowDown'].includes(event.key)) {
          event.preventDefault();
          onStopped?.(isText ? event.key : ' ');
        }
      }}
    >
      {children}
    </div>
  );
}
