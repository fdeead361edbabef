// What the shops' scripts use of WebMCP, and what the server answers.

interface Tool<Input = Fields> {
  name: string;
  title: string;
  description: string;
  inputSchema: object;
  outputSchema?: object;
  annotations?: {
    readOnlyHint?: boolean;
    consequentialHint?: boolean;
    untrustedContentHint?: boolean;
    sensitiveHint?: boolean;
  };
  execute(input: Input, client?: { signal: AbortSignal }): Promise<unknown>;
}

interface Document {
  modelContext?: { registerTool<Input>(tool: Tool<Input>, options?: { signal?: AbortSignal }): unknown };
}

interface SubmitEvent {
  agentInvoked?: boolean;
  respondWith?(result: Promise<unknown>): void;
}

/** A tool's input. The browser does not check it against the schema, so the server does. */
type Fields = Record<string, unknown>;

/** The nested input of a tool of the hosted shop. */
interface HostedInput {
  catalog?: Fields;
  cart?: { line_items?: Fields[] };
  checkout?: { buyer?: Fields; fulfillment?: { methods?: { destinations?: Fields[]; groups?: Fields[] }[] } };
}

/** What the page itself reads of a hosted checkout. */
interface Checkout {
  order?: { permalink_url: string };
}

interface Money {
  amount: number;
  currency: string;
}

interface Answer {
  status: 'ok' | 'placed' | 'error' | 'refused' | 'needs_input' | 'cancelled_by_user';
  message: string;
  /** A hosted checkout gives this in place of a message. */
  error?: { message: string };
  choices?: string[];
  order_id?: string;
  total?: Money;
}

interface Listings {
  products: { sku: string; name: string; kind: string; price_eur: number; kg: number }[];
  more?: number;
}

interface Cart {
  lines: { sku: string; name: string; size?: string; quantity: number; line_total: Money }[];
  delivery_charge: Money;
  total: Money;
  deliver_to: string;
  payment: string;
  express?: boolean;
}

/** What each address under /api/ gives to a GET. */
interface Readings {
  search: Listings | Answer;
  products: Listings | Answer;
  reviews: object;
  cart: Cart;
  checkout: Checkout;
  orders: object;
  addresses: object;
}
