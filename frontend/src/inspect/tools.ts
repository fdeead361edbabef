import type { Tool } from '../bridge/types';

export const frameKey = (tool: Tool) => `${tool.origin} ${tool.frame ?? ''} ${tool.frameNumber ?? 0}`;

/** Names a tool by its place, which outlasts a registration. */
export const toolKey = (tool: Tool) => `${frameKey(tool)} ${tool.name}`;
