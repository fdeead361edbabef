import { useState } from 'react';
import { go } from '../bridge/go';
import type { Inspection, LintFinding, Tool } from '../bridge/types';
import type { Query } from '../bridge/useQuery';
import { isDerived } from '../session/derived';
import { Host } from '../session/Host';
import { useLive } from '../session/live';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Disclosure } from '../ui/Disclosure';
import { CheckField } from '../ui/Field';
import { count } from '../ui/format';
import { Notice } from '../ui/Notice';
import { clip, plain } from '../ui/text';
import { ByHand } from './ByHand';
import { SessionLint } from './SessionLint';
import { Definition, Findings } from './ToolFacts';
import { classTones } from './ToolList';
import { countFindings } from './wording';

/** One tool: what the page says of it, what is wrong with it, and a way to call it. */
export function ToolDetail({ tool, findings }: { tool: Tool; findings: LintFinding[] }) {
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  return (
    <>
      <h2>
        <code>{plain(tool.name)}</code>
      </h2>
      <p>
        {tool.title && <strong dir="auto">{plain(clip(tool.title, 200))}. </strong>}
        <bdi>{plain(clip(tool.description, 2000))}</bdi>
      </p>
      <div className="row tight">
        <Badge tone={classTones[tool.class]}>{tool.class}</Badge>
        {tool.sensitive && <Badge tone="secret">sensitive</Badge>}
        {tool.hints?.map((hint) => (
          <Badge key={hint}>{hint}</Badge>
        ))}
      </div>
      <p className="muted small">{tool.classReason}</p>
      <Findings findings={findings.filter(({ severity }) => severity === 'error')} />
      {warnings.length > 0 && (
        <Disclosure summary={count(warnings.length, 'warning')}>
          <div className="stack">
            <Findings findings={warnings} />
          </div>
        </Disclosure>
      )}
      <ByHand tool={tool} />
      <Definition tool={tool} />
    </>
  );
}

const firstFindings = 50;

/** One frame: the switch that trusts its origin, and the findings of all its tools. */
export function FrameDetail({ tools, inspection }: { tools: [Tool, ...Tool[]]; inspection: Query<Inspection> }) {
  const [most, setMost] = useState(firstFindings);
  const session = useLive((live) => live.view.id);
  const [{ origin, frame }] = tools;
  const ids = new Set(tools.map(({ id }) => id));
  const findings = inspection.data?.findings?.filter(({ toolId }) => ids.has(toolId)) ?? [];
  const trusted = inspection.data?.trusted?.[origin];
  return (
    <>
      <h2>
        <Host origin={origin} />
      </h2>
      {frame && <p className="muted small">Frame: {plain(clip(frame, 300))}</p>}
      {trusted !== undefined && (
        <CheckField
          label="Trust this site for this session"
          hint="Its calls run without cards, purchases too, whoever makes them. Only a site on this computer can be trusted."
          checked={trusted}
          onChange={(event) => inspection.change(go.Trust(origin, event.target.checked))}
        />
      )}
      <div className="row">
        <h3 className="grow">Lint: {countFindings(findings)}</h3>
        {session && <SessionLint id={session} label="Lint the whole session" />}
      </div>
      {findings.length === 0 && inspection.data && !inspection.loading && !tools.every(isDerived) && (
        <Notice tone="good">Nothing is wrong with these tools’ definitions.</Notice>
      )}
      {tools.some(isDerived) && <p className="muted small">Lint leaves out the tools that Chaperone derived.</p>}
      <Findings findings={findings.slice(0, most)} named />
      {most < findings.length && (
        <Button onClick={() => setMost(most + firstFindings)}>Show more ({findings.length - most})</Button>
      )}
    </>
  );
}
