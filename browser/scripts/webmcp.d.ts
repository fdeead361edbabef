// The parts of WebMCP, present and past, that the injected scripts touch.

interface PageTool {
  name?: string;
  title?: unknown;
  inputSchema?: unknown;
  outputSchema?: unknown;
  annotations?: Record<string, unknown>;
  execute?(input: unknown, options: object): unknown;
}

interface ListedTool {
  name: string;
  title?: string;
  description: string;
  inputSchema?: unknown;
  annotations?: Record<string, boolean>;
  window?: Window;
  source?: Window;
}

interface ModelContext {
  registerTool(tool: PageTool, ...rest: unknown[]): unknown;
  getTools(): Promise<ListedTool[]>;
  waitForToolsUntil?(promise: unknown): unknown;
}

type NamedTool = PageTool & { name: string };

interface OldModelContext {
  registerTool(tool: NamedTool, options?: { signal?: AbortSignal }): Promise<unknown>;
  unregisterTool(tool: string | NamedTool): void;
  clearContext(): void;
  provideContext(context?: { tools?: NamedTool[] }): void;
}

interface FeaturePolicy {
  allowsFeature(feature: string): boolean;
}

interface Document {
  modelContext?: ModelContext;
  featurePolicy?: FeaturePolicy;
}

interface HTMLIFrameElement {
  featurePolicy?: FeaturePolicy;
}

declare var ModelContext: { prototype: ModelContext; new (): ModelContext } | undefined;
declare var __chaperoneReport: ((message: string) => void) | undefined;
declare var __chaperoneWorldReport: ((message: string) => void) | undefined;
declare var chaperone: object | undefined;
declare var chaperoneText: object | undefined;
declare var chaperonePress: object | undefined;
declare var chaperoneLinks: object | undefined;

/** The part of a form's schema that lists the options of a select. */
interface Choices {
  enum?: string[];
  anyOf?: object[];
}
