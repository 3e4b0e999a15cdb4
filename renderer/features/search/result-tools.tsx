import { ChevronLeft, ChevronRight, Columns3, LayoutGrid, List } from 'lucide-react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import type { SearchOrder } from '../../../shared/api/search.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { prefer, usePreferences } from '../../app/preferences.ts';
import { IconButton } from '../../ui/button.tsx';
import { openQueue } from '../catalog/state.ts';
import type { Column } from './columns.ts';
import { PAGE_SIZE, useSearch } from './state.ts';

const ORDERS: Record<SearchOrder, string> = {
  relevance: 'Best first',
  newest: 'Latest capture first',
  title: 'By title',
  number: 'By number',
};

export function ResultTools({ total, columns }: { total: number; columns: Column[] }) {
  const { query, order, page } = useSearch();
  const { resultView, resultColumns } = usePreferences();
  const pages = Math.ceil(total / PAGE_SIZE);
  return (
    <div className="toolbar result-tools">
      <strong role="status">{formatCount(total, 'record')}</strong>
      <button type="button" className="link" onClick={() => openQueue({ ...query, versions: query.versions ?? {} })}>
        Edit in Catalog
      </button>
      <span className="spacer" />
      {pages > 1 && (
        <nav className="row" aria-label="Pages of results">
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            isDisabled={page === 0}
            onPress={() => useSearch.setState({ page: page - 1 })}
          />
          {page + 1} of {pages.toLocaleString('en')}
          <IconButton
            icon={ChevronRight}
            label="Next page"
            isDisabled={page + 1 >= pages}
            onPress={() => useSearch.setState({ page: page + 1 })}
          />
        </nav>
      )}
      <select
        aria-label="Order"
        value={order}
        onChange={({ target }) => useSearch.setState({ order: target.value as SearchOrder, page: 0 })}
      >
        {Object.entries(ORDERS).map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </select>
      <MenuTrigger>
        <IconButton icon={Columns3} label="Choose columns" isDisabled={resultView !== 'table'} />
        <Popover className="menu column-menu" placement="bottom end">
          <Menu
            selectionMode="multiple"
            escapeKeyBehavior="none"
            selectedKeys={resultColumns}
            onSelectionChange={(keys) => keys !== 'all' && prefer('resultColumns', [...keys].map(String))}
          >
            {columns.map(({ id, heading }) => (
              <MenuItem key={id} id={id}>
                {heading}
              </MenuItem>
            ))}
          </Menu>
        </Popover>
      </MenuTrigger>
      <IconButton
        icon={List}
        label="Table"
        isOn={resultView === 'table'}
        onPress={() => prefer('resultView', 'table')}
      />
      <IconButton
        icon={LayoutGrid}
        label="Gallery"
        isOn={resultView === 'gallery'}
        onPress={() => prefer('resultView', 'gallery')}
      />
    </div>
  );
}
