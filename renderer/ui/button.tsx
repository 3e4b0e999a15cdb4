import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';

type Props = Omit<ButtonProps, 'children' | 'className'>;

/** React Aria's press does not tell which click of a double click it is. */
let clickCount = 0;
addEventListener('mousedown', ({ detail }) => (clickCount = detail), true);

/** A double click presses once, since its second click would repeat the action or hit what has taken its place. */
export function Button({
  icon: Icon,
  isPrimary,
  isDestructive,
  children,
  onPress,
  ...props
}: Props & { icon?: LucideIcon; isPrimary?: boolean; isDestructive?: boolean; children: ReactNode }) {
  const className = isDestructive ? 'button primary destructive' : isPrimary ? 'button primary' : 'button';
  const pressOnce: Props['onPress'] = (event) => {
    if (event.pointerType !== 'mouse' || clickCount < 2) onPress?.(event);
  };
  return (
    <AriaButton {...props} className={className} onPress={pressOnce}>
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

export function IconButton({
  icon: Icon,
  label,
  isOn,
  ...props
}: Props & { icon: LucideIcon; label: string; isOn?: boolean }) {
  return (
    <TooltipTrigger delay={500}>
      <AriaButton {...props} className="icon-button" aria-label={label} aria-pressed={isOn}>
        <Icon />
      </AriaButton>
      <Tooltip className="tooltip" offset={4}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
