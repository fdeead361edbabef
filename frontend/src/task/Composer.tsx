import { ArrowUp, EyeOff, SquarePen } from 'lucide-react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { GrantsChip } from '../memory/Grants';
import type { SessionView } from '../session/fold';
import { useLive } from '../session/live';
import { newSession } from '../shell/commands';
import { useNavigation } from '../shell/navigation';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Form } from '../ui/Form';
import { BudgetChip } from './Budget';
import { SitePicker, ToolsChip } from './Sites';

/** What a message would be taken for, as the field's name and its placeholder. */
function purposeOf({ pending: [asked], task, items }: SessionView): [string, string] {
  if (asked?.type === 'question.asked') return ['Your message', asked.handOver ? 'Write to continue…' : 'Answer here…'];
  if (task === 'none') return ['Your task', items.length > 0 ? 'Anything else?' : 'Say what you need…'];
  return ['Add an instruction', asked ? 'Or say what to do instead…' : 'Add an instruction…'];
}

/** Where the person writes a task, a follow-up, an answer, or an instruction while a task runs. */
export function Composer() {
  const text = useNavigation((navigation) => navigation.typed);
  const view = useLive((live) => live.view);
  const { private: isPrivate, busy } = useLive((live) => live.state);
  const { items } = view;
  const [name, placeholder] = purposeOf(view);

  const send = async () => {
    if (!text.trim()) return;
    useNavigation.setState({ typed: '' });
    if (!(await attempt(go.Send(text.trim())))) useNavigation.setState(({ typed }) => ({ typed: text + typed }));
  };

  return (
    <Form className="composer panel" onSend={send}>
      <div className="composer-text">
        <div className="growing" data-text={text}>
          <textarea
            id="message"
            aria-label={name}
            placeholder={placeholder}
            rows={1}
            // biome-ignore lint/a11y/noAutofocus: a new session has nothing to read before it
            autoFocus={items.length === 0}
            value={text}
            onChange={(event) => useNavigation.setState({ typed: event.target.value })}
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
        <BudgetChip unsent={text} />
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
