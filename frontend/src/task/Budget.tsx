import { Wallet } from 'lucide-react';
import { useState } from 'react';
import { go, messageOf } from '../bridge/go';
import type { Money } from '../bridge/types';
import { Button } from '../ui/Button';
import { limit } from '../ui/format';
import { LineEditor } from '../ui/LineEditor';
import { Failure } from '../ui/Notice';
import { Popover } from '../ui/Popover';

interface Props {
  budget: Money | null;
  onChange: (budget: Money | null) => void;
}

/** Shows and sets the next task's budget. */
export function BudgetChip({ budget, onChange }: Props) {
  const [error, setError] = useState<string>();
  const trigger = (
    <button type="button" className="badge" data-tone={budget ? 'good' : 'plain'}>
      <Wallet aria-hidden />
      {budget ? `Budget ${limit(budget)}` : 'No budget'}
    </button>
  );
  const editor = (close: () => void) => {
    const set = (next: Money | null) => {
      onChange(next);
      setError(undefined);
      close();
      return true;
    };
    const refuse = (reason: unknown) => {
      setError(messageOf(reason));
      return false;
    };
    return (
      <>
        <h2>Budget for this task</h2>
        <p className="muted small">An order that would go past it is refused. You are still asked about any other.</p>
        <LineEditor
          label="Budget"
          placeholder="300 EUR"
          action="Set"
          initial={budget ? `${budget.amount} ${budget.currency ?? ''}` : ''}
          onSave={(text) => go.ParseBudget(text).then(set, refuse)}
        />
        <Failure error={error} />
        {budget && <Button onClick={() => set(null)}>No budget</Button>}
      </>
    );
  };
  return (
    <Popover label="Budget" trigger={trigger}>
      {editor}
    </Popover>
  );
}
