import { MousePointerClick, Unplug } from 'lucide-react';
import { useMemo } from 'react';
import { go } from '../bridge/go';
import type { Inspection, LintFinding } from '../bridge/types';
import { type Query, useQuery } from '../bridge/useQuery';
import { HandleScope } from '../session/handles';
import { useLive } from '../session/live';
import { Empty } from '../ui/Empty';
import { Scroller } from '../ui/Scroller';
import { CallDetail } from './CallDetail';
import { CallLog } from './CallLog';
import { ChangeDetail } from './ChangeDetail';
import { useInspect } from './store';
import { FrameDetail, ToolDetail } from './ToolDetail';
import { ToolList } from './ToolList';
import { frameKey, toolKey } from './tools';
import './inspect.css';

/** The page's tools, the live log of calls, and whichever of them is chosen in detail. */
export function Inspect() {
  const session = useLive((live) => live.view.id);
  const tools = useLive((live) => live.view.tools);
  const page = useLive((live) => live.view.page);
  const opening = useLive((live) => live.state.opening);
  const inspection = useQuery(go.Inspect, [session, tools, page, opening]);
  const findings = useMemo(() => {
    const byTool = new Map<string, LintFinding[]>();
    for (const f of inspection.data?.findings ?? []) byTool.set(f.toolId, [...(byTool.get(f.toolId) ?? []), f]);
    return byTool;
  }, [inspection.data]);
  return (
    <div className="inspect">
      <ToolList findings={findings} note={opening ? undefined : (inspection.error ?? inspection.data?.note)} />
      <CallLog />
      <Scroller className="inspect-detail stack" label="Detail">
        <HandleScope session={session}>
          <Detail findings={findings} inspection={inspection} />
        </HandleScope>
      </Scroller>
    </div>
  );
}

function Detail({ findings, inspection }: { findings: Map<string, LintFinding[]>; inspection: Query<Inspection> }) {
  const tools = useLive((live) => live.view.tools);
  const { chosen, log } = useInspect();
  if (chosen?.kind === 'row') {
    const { row } = chosen;
    return row.kind === 'call' ? <CallDetail key={row.seq} row={row} /> : <ChangeDetail key={row.seq} row={row} />;
  }
  const key = chosen?.key ?? (tools[0] && frameKey(tools[0]));
  const [tool, ...others] = tools.filter((t) => (chosen?.kind === 'tool' ? toolKey(t) : frameKey(t)) === key);
  if (tool && chosen?.kind === 'tool') {
    return <ToolDetail key={key} tool={tool} findings={findings.get(tool.id) ?? []} />;
  }
  if (tool) return <FrameDetail key={key} tools={[tool, ...others]} inspection={inspection} />;
  // A tool that navigates is gone by the time that its result is there.
  const last = log.rows.findLast((row) => row.kind === 'call' && row.tool && toolKey(row.tool) === key);
  if (last?.kind === 'call') return <CallDetail key={last.seq} row={last} />;
  return chosen ? (
    <Empty icon={Unplug} title="The page no longer offers this">
      Its calls are still in the log.
    </Empty>
  ) : (
    <Empty icon={MousePointerClick} title="Choose a tool or a call">
      See all that is known of it, and call it by hand.
    </Empty>
  );
}
