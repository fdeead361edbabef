import { go } from '../bridge/go';
import type { StorageAction, StorageRule, Tool } from '../bridge/types';
import { type Query, useQuery } from '../bridge/useQuery';
import { Host } from '../session/Host';
import { useLive } from '../session/live';
import { titleOf } from '../session/wording';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Notice';
import { Section } from '../ui/Section';
import { MarkTool } from './MarkTool';

/** A tool that the open page offers, or that has a rule, or both. */
interface Subject {
  origin: string;
  name: string;
  offered?: Tool;
  rules: StorageRule[];
}

function subjectsBySite(rules: StorageRule[], tools: Tool[]): [string, Subject[]][] {
  const sites = new Map<string, Map<string, Subject>>();
  const subject = (origin: string, name: string) => {
    const site = sites.get(origin) ?? new Map<string, Subject>();
    const found = site.get(name) ?? { origin, name, rules: [] };
    sites.set(origin, site.set(name, found));
    return found;
  };
  // An opaque origin gets no rule.
  for (const tool of tools.filter(({ origin }) => origin !== 'null')) subject(tool.origin, tool.name).offered = tool;
  for (const rule of rules) subject(rule.origin, rule.tool).rules.push(rule);
  return [...sites].map(([origin, site]) => [origin, [...site.values()]]);
}

/** The person's lasting rules, for each tool of each site. */
export function Rules() {
  const tools = useLive((live) => live.view.tools);
  const cards = useLive((live) => live.view.pending);
  const query = useQuery(go.Rules, [cards]);
  const sites = subjectsBySite(query.data ?? [], tools);
  return (
    <Section title="Rules for sites" hint="They apply at once. No rule lets a purchase through unasked.">
      <Failure error={query.error} />
      {sites.length === 0 && !query.loading && (
        <p className="muted">No rules yet. Open a site to see its tools here.</p>
      )}
      {sites.map(([origin, subjects]) => (
        <div key={origin} className="stack">
          <h3 className="muted small">
            <Host origin={origin} />
          </h3>
          <ul className="divided compact">
            {subjects.map((subject) => (
              <RuleRow key={subject.name} subject={subject} query={query} />
            ))}
          </ul>
        </div>
      ))}
    </Section>
  );
}

const usual = { read: 'Runs unasked', change: 'Asks first', consequential: 'Asks each time' };

function RuleRow({ subject: { origin, name, offered, rules }, query }: { subject: Subject; query: Query<unknown> }) {
  const title = titleOf({ title: offered?.title, tool: name });
  const marked = rules.some(({ action }) => action === 'sensitive');
  const action = rules.find((rule) => rule.action !== 'sensitive')?.action;
  const choose = (next: string) => {
    if (next) query.change(go.SetRule(origin, name, next as StorageAction));
    else if (action) query.change(go.RemoveRule(origin, name, action));
  };
  const sensitive = marked || offered?.sensitive;
  const asksEachTime = sensitive || offered?.class === 'consequential';
  return (
    <li className="row tight">
      <p className="grow">
        <bdi>{title}</bdi> {sensitive && <Badge tone="secret">Private data</Badge>}
      </p>
      {marked && (
        <Button look="quiet" onClick={() => query.change(go.RemoveRule(origin, name, 'sensitive'))}>
          Unmark<span className="unseen"> {title}</span>
        </Button>
      )}
      {!sensitive && <MarkTool compact origin={origin} tool={name} title={title} onMarked={query.reload} />}
      <select
        className="input rule small"
        aria-label={`Rule for ${title}`}
        value={action ?? ''}
        onChange={(event) => choose(event.target.value)}
      >
        <option value="">{offered ? usual[sensitive ? 'consequential' : offered.class] : 'No rule'}</option>
        {!asksEachTime && <option value="allow">Always allow</option>}
        {asksEachTime && action === 'allow' && <option value="allow">Asks despite its rule</option>}
        <option value="ask">Always ask</option>
        <option value="block">Block</option>
      </select>
    </li>
  );
}
