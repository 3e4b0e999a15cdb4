import { Ellipsis } from 'lucide-react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { IconButton } from './button.tsx';

export interface Command {
  label: string;
  isDisabled?: boolean;
  run: () => void;
}

export function MoreMenu({ label, commands }: { label: string; commands: Command[] }) {
  return (
    <MenuTrigger>
      <IconButton icon={Ellipsis} label={label} />
      <Popover className="menu" placement="bottom end" offset={4}>
        <Menu>
          {commands.map((command) => (
            <MenuItem key={command.label} isDisabled={command.isDisabled} onAction={command.run}>
              {command.label}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
