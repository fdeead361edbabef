import type { Tool } from '../bridge/types';
import { count } from '../ui/format';

/** Whether Chaperone made the tool itself, since the page offers none for the job. Older recordings name no source. */
export const isDerived = (tool: Tool) => (tool.source ?? 'page') !== 'page';

/** "8 tools", or "8 derived tools" if the page offers none of them itself. */
export function countTools(tools: Tool[]): string {
  return count(tools.length, tools.length > 0 && tools.every(isDerived) ? 'derived tool' : 'tool');
}
