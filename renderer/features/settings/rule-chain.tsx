import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { type Rule, rule as ruleSchema } from '../../../shared/api/settings.ts';
import { patternFault } from '../../../shared/scope/pattern.ts';
import { describeRule } from '../../../shared/scope/rules.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Message } from '../../ui/feedback.tsx';

const KINDS: Record<Rule['type'], { words: string; example: string }> = {
  surt: { words: 'addresses that start with', example: 'example.org/calendar/' },
  host: { words: 'the host', example: 'shop.example.org' },
  domain: { words: 'the domain', example: 'example.org, with all its subdomains' },
  extension: { words: 'files that end in', example: 'zip, iso' },
  mime: { words: 'files of the type', example: 'video/*, application/zip' },
  regex: { words: 'addresses that match', example: '[?&]sort=' },
};
const PLAIN_KINDS = ['surt', 'host', 'domain', 'extension', 'mime'] as const;

/** A rule with a name that stays with it as it moves, so that the keyboard's focus does too. */
export type KeyedRule = Rule & { key: string };

export function keyed(rule: Rule): KeyedRule {
  return { ...rule, key: crypto.randomUUID() };
}

export function faultOf({ type, value }: Rule): string | undefined {
  return type === 'regex' ? patternFault(value.trim()) : undefined;
}

/** Such as `/calendar/` or `news`, which a newcomer expects to match anywhere in an address. */
function lacksSite({ type, value }: Rule): boolean {
  return type === 'surt' && /^(?:\/|[\w-]+$)/.test(value.trim());
}

/** Without those that are still empty or faulty. */
export function usable(rules: Rule[]): Rule[] {
  return rules.flatMap((rule) => ruleSchema.safeParse(rule).data ?? []);
}

function RuleFields({
  rule,
  isNew,
  onChange,
}: {
  rule: KeyedRule;
  isNew: boolean;
  onChange: (rule: KeyedRule) => void;
}) {
  return (
    <>
      <select
        aria-label="Include or exclude"
        value={rule.accept ? 'Include' : 'Exclude'}
        onChange={(event) => onChange({ ...rule, accept: event.target.value === 'Include' })}
      >
        <option>Exclude</option>
        <option>Include</option>
      </select>
      <select
        aria-label="Kind of rule"
        value={rule.type}
        onChange={(event) => onChange({ ...rule, type: event.target.value as Rule['type'] })}
      >
        {PLAIN_KINDS.map((kind) => (
          <option key={kind} value={kind}>
            {KINDS[kind].words}
          </option>
        ))}
        <optgroup label="Advanced">
          <option value="regex">a regular expression</option>
        </optgroup>
      </select>
      <input
        className="spacer"
        aria-label={`Applies to ${KINDS[rule.type].words}`}
        aria-invalid={faultOf(rule) !== undefined}
        autoFocus={isNew}
        maxLength={2000}
        spellCheck={false}
        placeholder={KINDS[rule.type].example}
        value={rule.value}
        onChange={(event) => onChange({ ...rule, value: event.target.value })}
      />
    </>
  );
}

interface Props {
  inherited: Rule[];
  rules: KeyedRule[];
  isAdding: boolean;
  onChange: (rules: KeyedRule[]) => void;
}

export function RuleChain({ inherited, rules, isAdding, onChange }: Props) {
  const [newest, setNewest] = useState<string>();
  const move = (rule: KeyedRule, to: number) =>
    onChange(rules.filter((other) => other !== rule).toSpliced(to, 0, rule));
  function add() {
    const rule = keyed({ type: 'surt', accept: false, value: '' });
    setNewest(rule.key);
    onChange([...rules, rule]);
  }
  return (
    <section className="rule-chain">
      <div className="row">
        <h3>Rules</h3>
        <span className="muted spacer">
          {isAdding
            ? 'These seeds have different rules. They keep them, and what you add here comes last.'
            : 'Exceptions to the scope. The last rule that matches an address decides.'}
        </span>
        <Button icon={Plus} onPress={add}>
          Add a rule
        </Button>
      </div>
      <ol aria-label="Rules">
        {inherited.map((rule, at) => (
          <li key={at} className="muted">
            {describeRule(rule)} <span className="badge">Inherited</span>
          </li>
        ))}
        {rules.map((rule, at) => (
          <li key={rule.key}>
            <div className="row">
              <RuleFields rule={rule} isNew={rule.key === newest} onChange={(next) => onChange(rules.with(at, next))} />
              <IconButton icon={ArrowUp} label="Move up" isDisabled={at === 0} onPress={() => move(rule, at - 1)} />
              <IconButton
                icon={ArrowDown}
                label="Move down"
                isDisabled={at === rules.length - 1}
                onPress={() => move(rule, at + 1)}
              />
              <IconButton icon={Trash2} label="Remove rule" onPress={() => onChange(rules.toSpliced(at, 1))} />
            </div>
            {faultOf(rule) && <Message kind="problem">{faultOf(rule)}</Message>}
            {lacksSite(rule) && (
              <Message kind="warning">
                Start with the site’s name, as in {KINDS.surt.example}. To match anywhere in an address, choose “a
                regular expression”.
              </Message>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
