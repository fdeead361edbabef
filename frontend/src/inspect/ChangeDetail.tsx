import type { Tool } from '../bridge/types';
import { Disclosure } from '../ui/Disclosure';
import { JsonText } from '../ui/JsonText';
import { plain } from '../ui/text';
import { Part } from './CallDetail';
import { differences, type PageRow, type ToolsRow } from './log';
import { clock } from './wording';

/** A row that is no call: the page that was opened, or the tools that came, changed and went. */
export function ChangeDetail({ row }: { row: ToolsRow | PageRow }) {
  if (row.kind === 'page') {
    return (
      <>
        <h2>Page opened at {clock(row.at)}</h2>
        <p dir="ltr">{plain(row.url)}</p>
      </>
    );
  }
  return (
    <>
      <h2>Tools at {clock(row.at)}</h2>
      <Names title="Appeared" tools={row.appeared} />
      {row.changed.length > 0 && (
        <Part title="Changed">
          {row.changed.map(({ before, after }) => (
            <Disclosure key={after.id} summary={`${plain(after.name)}: ${differences(before, after).join(', ')}`}>
              <JsonText
                value={Object.fromEntries(
                  differences(before, after).map((part) => [
                    part,
                    { before: before[part] ?? null, after: after[part] ?? null },
                  ]),
                )}
              />
            </Disclosure>
          ))}
        </Part>
      )}
      <Names title="Went" tools={row.went} />
    </>
  );
}

function Names({ title, tools }: { title: string; tools: Tool[] }) {
  if (tools.length === 0) return null;
  return (
    <Part title={title}>
      <code>{plain(tools.map(({ name }) => name).join(', '))}</code>
    </Part>
  );
}
