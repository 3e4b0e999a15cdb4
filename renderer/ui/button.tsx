import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';

type Props = Omit<ButtonProps, 'children' | 'className'>;

export function Button({
  icon: Icon,
  isPrimary,
  isDestructive,
  children,
  ...props
}: Props & { icon?: LucideIcon; isPrimary?: boolean; isDestructive?: boolean; children: ReactNode }) {
  const className = isDestructive ? 'button primary destructive' : isPrimary ? 'button primary' : 'button';
  return (
    <AriaButton {...props} className={className}>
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
