import { Download, Upload } from 'lucide-react';
import { FileTrigger, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import type { ListedSeed } from '../../../../shared/api/seeds.ts';
import type { ExportFormat } from '../../../../shared/api/sheet.ts';
import { attempt } from '../../../app/notices.tsx';
import { useScreenCommands } from '../../../app/screen-commands.ts';
import { pickFiles } from '../../../app/upload.ts';
import { Button } from '../../../ui/button.tsx';
import { useRows } from '../grid/rows.ts';
import { exportSheet } from './transfer.ts';

const FILE_TYPES = ['.xlsx', '.csv', '.tsv', '.txt'];

interface Props {
  /** These rows are exported. */
  seeds: ListedSeed[];
  isNarrowed: boolean;
  onPick: (file: File) => void;
}

export function FileButtons({ seeds, isNarrowed, onPick }: Props) {
  const exportAs = (format: ExportFormat) =>
    attempt(exportSheet(format, isNarrowed ? seeds.map(({ url }) => url) : undefined));
  const isLoaded = useRows((state) => state.isLoaded);
  useScreenCommands({
    importSeeds: () => attempt(pickFiles(FILE_TYPES.join()).then(([file]) => file && onPick(file))),
    seedsAsXlsx: isLoaded ? () => exportAs('xlsx') : undefined,
    seedsAsCsv: isLoaded ? () => exportAs('csv') : undefined,
  });
  return (
    <>
      <FileTrigger acceptedFileTypes={FILE_TYPES} onSelect={(files) => files?.[0] && onPick(files[0])}>
        <Button icon={Upload}>Import…</Button>
      </FileTrigger>
      <MenuTrigger>
        <Button icon={Download} isDisabled={seeds.length === 0}>
          Export
        </Button>
        <Popover className="menu" placement="bottom end">
          <Menu>
            <MenuItem onAction={() => exportAs('xlsx')}>Excel workbook</MenuItem>
            <MenuItem onAction={() => exportAs('csv')}>CSV file</MenuItem>
          </Menu>
        </Popover>
      </MenuTrigger>
    </>
  );
}
