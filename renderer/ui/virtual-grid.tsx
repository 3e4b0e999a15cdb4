import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from 'react';

interface Props {
  label: string;
  count: number;
  rowHeight(itemWidth: number): number;
  /** A row holds as many items as fit at this width, or one item if it is not given. */
  minItemWidth?: number;
  children(index: number): ReactNode;
  onVisible?: (first: number, last: number) => void;
  onChoose?: (index: number) => void;
  /** Space calls `onChoose` if this is not given. */
  onSpace?: (index: number, withShift: boolean) => void;
  /** The left and right arrows call this in place of moving, if it is given. */
  onSideways?: (index: number, isRight: boolean) => void;
  /** The item at this index is scrolled into view whenever the index changes. */
  reveal?: number;
  isChosen?: (index: number) => boolean;
}

/**
 * Shows a list or gallery of any length, of which only what is in view is drawn. Arrow keys move, and Enter
 * chooses.
 */
export function VirtualGrid(props: Props) {
  const { label, count, minItemWidth, onVisible, onChoose, onSpace = onChoose, reveal = -1, isChosen } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [active, setActive] = useState(0);
  const columns = minItemWidth ? Math.max(1, Math.floor(width / minItemWidth)) : 1;
  const height = Math.round(props.rowHeight(width / columns));
  // oxlint-disable-next-line react/incompatible-library -- the React compiler is not used
  const rows = useVirtualizer({
    count: Math.ceil(count / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 1,
  });
  const visible = rows.getVirtualItems();
  const first = (visible[0]?.index ?? 0) * columns;
  const last = Math.min(count, ((visible.at(-1)?.index ?? -1) + 1) * columns) - 1;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => rows.measure(), [rows, height]);

  // At another width the same distance from the top would show other items, thousands away in a long list.
  const laidOut = useRef({ columns, height });
  useLayoutEffect(() => {
    const before = laidOut.current;
    const top = rows.scrollOffset ?? 0;
    laidOut.current = { columns, height };
    if (!scroller.current || top === 0 || (before.columns === columns && before.height === height)) return;
    const below = Math.floor(active / before.columns) * before.height - top;
    const isInView = below > -before.height && below < scroller.current.clientHeight;
    const [anchor, gap] = isInView ? [active, below] : [Math.round(top / before.height) * before.columns, 0];
    scroller.current.scrollTop = Math.floor(anchor / columns) * height - gap;
    rows.scrollOffset = scroller.current.scrollTop;
  }, [rows, columns, height, active]);

  useEffect(() => onVisible?.(first, last), [onVisible, first, last]);

  useEffect(() => {
    if (reveal < 0) return;
    setActive(reveal);
    rows.scrollToIndex(Math.floor(reveal / columns));
  }, [rows, reveal, columns]);

  function onKeyDown(event: KeyboardEvent) {
    const screenful = Math.max(1, Math.floor((scroller.current?.clientHeight ?? 0) / height)) * columns;
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -screenful,
      PageDown: screenful,
      Home: -count,
      End: count,
    };
    const step = steps[event.key];
    if (step === undefined && event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (props.onSideways && /^Arrow(?:Left|Right)$/.test(event.key)) return props.onSideways(active, step === 1);
    if (step === undefined) return (event.key === ' ' ? onSpace : onChoose)?.(active, event.shiftKey);
    const next = Math.max(0, Math.min(count - 1, active + step));
    setActive(next);
    rows.scrollToIndex(Math.floor(next / columns));
  }

  return (
    <div
      ref={scroller}
      className={minItemWidth ? 'virtual gallery' : 'virtual'}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={active >= first && active <= last ? `${id}-${active}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: Math.ceil(count / columns) * height }}>
        {Array.from({ length: width === 0 ? 0 : Math.max(0, last - first + 1) }, (_, at) => first + at).map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            className={index === active ? 'item active' : 'item'}
            role="option"
            aria-selected={isChosen?.(index) ?? false}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{
              top: Math.floor(index / columns) * height,
              left: `${((index % columns) * 100) / columns}%`,
              width: `${100 / columns}%`,
              height,
            }}
            onClick={() => {
              setActive(index);
              onChoose?.(index);
            }}
          >
            {props.children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
