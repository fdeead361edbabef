import { ArrowUp, EyeOff, SquarePen } from 'lucide-react';
import { useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import type { Money } from '../bridge/types';
import { useQuery } from '../bridge/useQuery';
import { GrantsChip } from '../memory/Grants';
import { useLive } from '../session/live';
import { newSession } from '../shell/commands';
import { usePlace } from '../shell/navigation';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Form } from '../ui/Form';
import { limit } from '../ui/format';
import { BudgetChip } from './Budget';
import { SitePicker, ToolsChip } from './Sites';

/** Where the person writes a task, a follow-up, or an instruction while a task runs. */
export function Composer() {
  const text = usePlace((place) => place.typed);
  const { task, budget: current, unspentBudget = null, items } = useLive((live) => live.view);
  const { private: isPrivate, busy } = useLive((live) => live.state);
  const running = task !== 'none';
  // Undefined until the person sets or clears the budget; till then the amount in the text is offered, or the last one.
  const [chosen, setChosen] = useState<Money | null>();
  const offered = useQuery(() => go.BudgetIn(text), [text]).data ?? unspentBudget;

  const send = async () => {
    if (!text.trim()) return;
    usePlace.setState({ typed: '' });
    // The offer on show may be a keystroke behind.
    const budget = chosen === undefined ? ((await go.BudgetIn(text)) ?? unspentBudget) : chosen;
    if (await attempt(go.Send(text.trim(), budget))) setChosen(undefined);
    else usePlace.setState(({ typed }) => ({ typed: text + typed }));
  };

  return (
    <Form className="composer panel" onSend={send}>
      <div className="composer-text">
        <div className="growing" data-text={text}>
          <textarea
            id="message"
            aria-label={running ? 'Add an instruction' : 'Your task'}
            placeholder={running ? 'Add an instruction…' : items.length > 0 ? 'Anything else?' : 'Say what you need…'}
            rows={1}
            // biome-ignore lint/a11y/noAutofocus: a new session has nothing to read before it
            autoFocus={items.length === 0}
            value={text}
            onChange={(event) => usePlace.setState({ typed: event.target.value })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
              event.preventDefault();
              send();
            }}
          />
        </div>
        <Button type="submit" look="primary" icon={ArrowUp} label="Send" disabled={!text.trim()} />
      </div>
      <div className="row chips">
        <SitePicker />
        <ToolsChip />
        <GrantsChip />
        {running ? (
          current && <Badge>Budget {limit(current)}</Badge>
        ) : (
          <BudgetChip budget={chosen === undefined ? offered : chosen} onChange={setChosen} />
        )}
        {isPrivate && <Badge tone="secret">Private</Badge>}
        <span className="row chips-end">
          {!busy && !isPrivate && items.length === 0 && (
            <Button look="quiet" icon={EyeOff} label="New private session" onClick={() => newSession(true)} />
          )}
          {!busy && (isPrivate || items.length > 0) && (
            <Button look="quiet" icon={SquarePen} label="New session" onClick={() => newSession(false)} />
          )}
        </span>
      </div>
    </Form>
  );
}
