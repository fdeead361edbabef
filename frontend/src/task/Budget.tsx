import { Wallet } from 'lucide-react';
import { useState } from 'react';
import { go, messageOf } from '../bridge/go';
import type { Money } from '../bridge/types';
import { useQuery } from '../bridge/useQuery';
import { useLive } from '../session/live';
import { Button } from '../ui/Button';
import { budgetAmount } from '../ui/format';
import { LineEditor } from '../ui/LineEditor';
import { Failure } from '../ui/Notice';
import { Popover } from '../ui/Popover';

/** Shows the budget that would hold if the unsent message were sent now, and lets the person set another. */
export function BudgetChip({ unsent }: { unsent: string }) {
  const currentBudget = useLive((live) => live.state.budget);
  const { data: budget = currentBudget, reload } = useQuery(() => go.BudgetFor(unsent), [unsent, currentBudget]);
  const trigger = (
    <button type="button" className="badge" data-tone={budget ? 'good' : 'plain'}>
      <Wallet aria-hidden />
      {budget ? `Budget ${budgetAmount(budget)}` : 'No budget'}
    </button>
  );
  return (
    <Popover label="Budget" trigger={trigger}>
      {(close) => (
        <BudgetEditor
          budget={budget}
          unsent={unsent}
          onSet={() => {
            reload();
            close();
          }}
        />
      )}
    </Popover>
  );
}

function BudgetEditor({ budget, unsent, onSet }: { budget?: Money | null; unsent: string; onSet: () => void }) {
  const [error, setError] = useState<string>();
  const set = async (amount: string) => {
    try {
      await go.SetBudget(amount, unsent);
    } catch (reason) {
      setError(messageOf(reason));
      return false;
    }
    onSet();
    return true;
  };
  return (
    <>
      <h2>Budget for this task</h2>
      <p className="muted small">An order that would go past it is refused. You are still asked about any other.</p>
      {budget && !budget.currency && (
        <p className="muted small">
          It is taken to be in the shop’s currency{budget.symbol && ', if that has this sign'}.
        </p>
      )}
      <LineEditor
        label="Budget"
        placeholder="300 EUR"
        action="Set"
        initial={budget ? `${budget.amount} ${budget.currency ?? ''}` : ''}
        onSave={set}
      />
      <Failure error={error} />
      {budget && <Button onClick={() => set('')}>No budget</Button>}
    </>
  );
}
