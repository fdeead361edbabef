import type { Tool } from '../bridge/types';

/** Whether Chaperone made the tool itself, since the page offers none for the job. Older recordings name no source. */
export const isDerived = (tool: Tool) => (tool.source ?? 'page') !== 'page';
