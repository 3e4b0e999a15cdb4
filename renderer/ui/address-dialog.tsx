import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { VirtualGrid } from './virtual-grid.tsx';

const ROW_HEIGHT = 52;

interface Props {
  title: string;
  label?: string;
  /** The hint says what choosing a row does. */
  hint?: string;
  count: number;
  /** Returns undefined for a row that has not loaded yet. */
  rowAt: (index: number) => { url: string; detail: string } | undefined;
  onVisible: (first: number, last: number) => void;
  onChoose?: (index: number) => void;
  onClose: () => void;
}

/** Lists the addresses behind a number. */
export function AddressDialog({ title, label = 'Addresses', hint, rowAt, onClose, ...list }: Props) {
  return (
    <Dialog title={title} isWide onClose={onClose}>
      <div className="url-list" style={{ height: list.count * ROW_HEIGHT + 2 }}>
        <VirtualGrid {...list} label={label} rowHeight={() => ROW_HEIGHT}>
          {(index) => {
            const row = rowAt(index);
            return (
              row && (
                <div className="two-lines" title={`${row.url}\n${row.detail}`}>
                  <span className="clip">{row.url}</span>
                  <span className="clip muted">{row.detail}</span>
                </div>
              )
            );
          }}
        </VirtualGrid>
      </div>
      <footer>
        {hint && <span className="muted spacer">{hint}</span>}
        <Button onPress={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
