import { useRef } from 'react';

/** Lies on a heading's right edge. Dragging it sets the column's width, and a double click takes that back. */
export function ColumnGrip({ width, onResize }: { width: number; onResize: (width?: number) => void }) {
  const start = useRef({ x: 0, width });
  return (
    <span
      className="column-grip"
      aria-hidden
      title="Drag to change the width"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        start.current = { x: event.clientX, width };
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) onResize(start.current.width + clientX - start.current.x);
      }}
      // A click on the heading would sort.
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={() => onResize()}
    />
  );
}
