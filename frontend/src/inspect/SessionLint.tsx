import { go } from '../bridge/go';
import { useQuery } from '../bridge/useQuery';
import { Button } from '../ui/Button';
import { count } from '../ui/format';
import { Failure } from '../ui/Notice';
import { Popover } from '../ui/Popover';
import { Scroller } from '../ui/Scroller';
import { Findings } from './ToolFacts';
import { countFindings } from './wording';
import './inspect.css';

const mostFindings = 100;

/** A button that lints every page of a session, and what its tools answered. */
export function SessionLint({ id, label }: { id: string; label: string }) {
  return (
    <Popover label={label} trigger={<Button>{label}</Button>}>
      {() => <Report id={id} />}
    </Popover>
  );
}

function Report({ id }: { id: string }) {
  const { data, error } = useQuery(() => go.LintSession(id), [id]);
  const findings = data?.findings ?? [];
  return (
    <Scroller className="stack session-lint">
      <Failure error={error} />
      {data && (
        <>
          <h3>
            {count(data.scope.tools, 'tool')}: {countFindings(findings)}
          </h3>
          <p className="muted small">{data.scope.note}</p>
          <Findings findings={findings.slice(0, mostFindings)} named />
          {findings.length > mostFindings && (
            <p className="muted small">The command “chaperone lint” lists the rest.</p>
          )}
        </>
      )}
    </Scroller>
  );
}
