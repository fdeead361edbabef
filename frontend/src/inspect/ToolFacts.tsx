import type { LintFinding, Tool } from '../bridge/types';
import { isDerived } from '../session/derived';
import { Disclosure } from '../ui/Disclosure';
import { JsonText } from '../ui/JsonText';
import { Notice } from '../ui/Notice';
import { clip, plain } from '../ui/text';

/** A tool's schemas, and where it came from. */
export function Definition({ tool }: { tool: Tool }) {
  const source = tool.form ? 'a form' : tool.script;
  return (
    <>
      <Disclosure summary="Input schema">
        <JsonText value={tool.inputSchema} />
      </Disclosure>
      {tool.outputSchema && (
        <Disclosure summary="Output schema">
          <JsonText value={tool.outputSchema} />
        </Disclosure>
      )}
      {isDerived(tool) && (
        <p className="muted small">
          Derived by Chaperone, from the source <code>{plain(tool.source ?? '')}</code>. The page does not offer it.
        </p>
      )}
      {source && (
        <p className="muted small">
          Registered by <bdi>{plain(clip(source, 300))}</bdi>
        </p>
      )}
    </>
  );
}

/** Lint findings, each with its mend. With `named`, each says whose it is, and equal ones are told once. */
export function Findings({ findings, named }: { findings: LintFinding[]; named?: boolean }) {
  const told = new Map<string, LintFinding>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.message} ${finding.mend}`;
    const same = told.get(key);
    told.set(key, { ...finding, tool: same ? `${same.tool}, ${finding.tool}` : finding.tool });
  }
  return [...told].map(([key, { tool, severity, message, mend }]) => (
    <Notice key={key} tone={severity === 'error' ? 'bad' : 'warn'}>
      <p>
        <span className="unseen">{severity}: </span>
        {named && <code>{plain(tool)}: </code>}
        {plain(message)} <strong>{mend}</strong>
      </p>
    </Notice>
  ));
}
