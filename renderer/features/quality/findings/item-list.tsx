import type { Item } from '../../../../shared/api/quality.ts';
import { useEngine } from '../../../app/queries.ts';
import { AddressDialog } from '../../../ui/address-dialog.tsx';
import { useVisibleRange } from '../../../ui/use-visible-range.ts';

interface Props {
  capture: string;
  finding: string;
  of: 'items' | 'pages';
  title: string;
  count: number;
  onChoose: (item: Item) => void;
  onClose: () => void;
}

/** The addresses behind one of a finding's numbers. */
export function ItemList({ capture, finding, of, title, count, onChoose, onClose }: Props) {
  const { offset, limit, onVisible } = useVisibleRange();
  const { value, input } = useEngine('quality.items', { capture, finding, of, offset, limit });
  const itemAt = (index: number) => value?.[index - input.offset];
  const choose = (item: Item | undefined) => {
    if (!item?.page) return;
    onChoose(item);
    onClose();
  };

  return (
    <AddressDialog
      title={title}
      hint="Choose one to see its page in replay."
      count={count}
      rowAt={itemAt}
      onVisible={onVisible}
      onChoose={(index) => choose(itemAt(index))}
      onClose={onClose}
    />
  );
}
