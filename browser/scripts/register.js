// @ts-check
// Runs in the page's own world, before the page. It reports what Chromium drops from a registration, tells when the
// page has finished registering, and gives pages that were written for the older API what they look for.
(() => {
  const binding = globalThis.__chaperoneReport;
  if (!binding) return;
  delete globalThis.__chaperoneReport;

  // Taken now, since the page may replace them.
  const { stringify } = JSON;
  const { defineProperty } = Object;
  const { apply, get } = Reflect;
  const enqueue = queueMicrotask;

  /** @param {object} message */
  const report = (message) => binding(stringify(message));

  // The protocol does not tell of a new title, and tells of a document's HTTP status only along with every request's.
  if (window === top) {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    if (load && load.responseStatus >= 400) report({ kind: 'status', code: load.responseStatus });
    let reportedTitle = '';
    const reportTitle = () => {
      if (reportedTitle === document.title) return;
      reportedTitle = document.title;
      report({ kind: 'title', text: reportedTitle });
    };
    const watchTitle = () => {
      reportTitle();
      if (document.head)
        new MutationObserver(reportTitle).observe(document.head, {
          subtree: true,
          childList: true,
          characterData: true,
        });
    };
    if (document.readyState === 'loading') addEventListener('DOMContentLoaded', watchTitle, { once: true });
    else watchTitle();
    addEventListener('pageshow', (event) => event.persisted && report({ kind: 'title', text: reportedTitle }));
  }

  const Native = globalThis.ModelContext;
  if (!Native) {
    if (isSecureContext) report({ kind: 'absent' });
    return;
  }

  // Chromium can announce a form's tool after the page has loaded, so it is told which to wait for.
  addEventListener('DOMContentLoaded', () => {
    const forms = [...document.querySelectorAll('form[toolname][tooldescription]')];
    const names = forms.map((form) => Element.prototype.getAttribute.call(form, 'toolname'));
    if (names.length > 0) report({ kind: 'forms', names });
  });

  let unfinished = 0;
  /** @type {MessageChannel | undefined} */
  let turns;

  // A page that awaits one registration starts the next in the same task, so it is done only if none is open a task
  // later. A message, unlike a timer, is not slowed down in a background tab.
  function finished() {
    if (--unfinished > 0) return;
    if (!turns) {
      turns = new MessageChannel();
      turns.port1.onmessage = () => unfinished === 0 && report({ kind: 'idle' });
    }
    turns.port2.postMessage(0);
  }

  /** @param {unknown} error */
  function refused(error) {
    const name = error instanceof Error ? error.name : '';
    if (name && name !== 'AbortError') report({ kind: 'refused', error: name });
  }

  /** @param {unknown} schema */
  function textOf(schema) {
    try {
      return typeof schema === 'string' ? schema : stringify(schema);
    } catch {
      return undefined;
    }
  }

  /**
   * A report costs as much as the registration. So when a script registers many tools at once, the new ones after the
   * first of which there is nothing to tell are only named, in one report at its end.
   * @type {string[] | undefined}
   */
  let plainNames;
  /** @type {Set<string>} */
  const reportedNames = new Set();

  /**
   * @param {PageTool} tool
   * @param {boolean} oldAPI
   */
  function reportTool(tool, oldAPI) {
    const hints = tool?.annotations ?? {};
    const input = textOf(tool?.inputSchema) ?? '';
    /** @param {unknown} hint */
    const flag = (hint) => (hint ? true : undefined);
    const facts = {
      title: [tool?.title, hints.title].find((title) => typeof title === 'string'),
      // Chromium loses a schema that has Latin-1 characters, or that is long enough to be nested too deep for it.
      inputSchema: input.length > 600 || /[\x80-\xff]/.test(input) ? input : undefined,
      outputSchema: textOf(tool?.outputSchema),
      sensitive: flag(hints.sensitiveHint || hints.secretHint || hints.privateHint),
      consequential: flag(hints.consequentialHint),
      untrusted: flag(hints.untrustedContentHint),
      debugging: flag(hints.debugging),
      oldAPI: flag(oldAPI),
    };
    const name = String(tool?.name);
    if (plainNames && stringify(facts) === '{}' && !reportedNames.has(name)) plainNames.push(name);
    else report({ kind: 'tool', name, ...facts });
    reportedNames.add(name);
    if (plainNames) return;
    plainNames = [];
    enqueue(() => {
      if (plainNames?.length) report({ kind: 'plain', names: plainNames });
      plainNames = undefined;
    });
  }

  /**
   * Reports a registration, and counts it as open until it has settled.
   * @param {PageTool} tool
   * @param {boolean} oldAPI
   * @param {() => unknown} register
   */
  function watched(tool, oldAPI, register) {
    unfinished++;
    let outcome;
    try {
      reportTool(tool, oldAPI);
      outcome = register();
    } catch (error) {
      finished();
      refused(error);
      throw error;
    }
    if (!(outcome instanceof Promise)) {
      finished();
      return outcome;
    }
    return outcome.then(
      (value) => {
        finished();
        return value;
      },
      (error) => {
        finished();
        refused(error);
        throw error;
      },
    );
  }

  /**
   * Chromium turns a result into JSON text and parses that again. On the way it misreads Latin-1 characters, so they are
   * escaped here, and it rounds an order number of sixteen digits or more, so the text with one is reported.
   * @param {unknown} result
   */
  function protect(result) {
    if (typeof result === 'string' && /(^|[:,[])\s*-?\d{16}/.test(result)) report({ kind: 'exact', text: result });
    const text =
      typeof result === 'object' && result !== null
        ? stringify(result)?.replace(/[\x80-\xff]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)
        : result;
    // Chromium answers with such a list of its own when a frame loads during the call.
    if (typeof text === 'string' && /^\s*\[(\s*\]|.*"@)/s.test(text)) report({ kind: 'list' });
    return text;
  }

  /**
   * The same tool, with its results protected on their way out.
   * @param {PageTool} tool
   */
  function withProtectedResults(tool) {
    const run = tool?.execute;
    if (typeof run !== 'function') return tool;
    /** @param {unknown[]} args */
    const execute = (...args) => {
      const result = apply(run, tool, args);
      return typeof Object(result).then === 'function' ? Promise.resolve(result).then(protect) : protect(result);
    };
    return new Proxy({}, { get: (_, key) => (key === 'execute' ? execute : get(tool, key)) });
  }

  const { prototype } = Native;
  const nativeRegister = prototype.registerTool;
  prototype.registerTool = function registerTool(tool, ...rest) {
    return watched(tool, false, () => apply(nativeRegister, this, [withProtectedResults(tool), ...rest]));
  };

  const nativeWait = prototype.waitForToolsUntil;
  prototype.waitForToolsUntil = function waitForToolsUntil(promise) {
    unfinished++;
    report({ kind: 'busy' });
    Promise.resolve(promise).then(finished, finished);
    return nativeWait?.call(this, promise);
  };

  // The older API, on top of the present one.
  const nativeContext = Object.getOwnPropertyDescriptor(Document.prototype, 'modelContext')?.get;
  /** @returns {ModelContext} */
  const context = () => nativeContext?.call(document);
  /** @type {Map<string, AbortController>} */
  const oldTools = new Map();

  /** @type {OldModelContext} */
  const oldMethods = {
    registerTool(tool, options = {}) {
      oldMethods.unregisterTool(tool.name);
      const stop = new AbortController();
      oldTools.set(tool.name, stop);
      const signal = AbortSignal.any(options.signal ? [stop.signal, options.signal] : [stop.signal]);
      const client = { requestUserInteraction: async (/** @type {() => unknown} */ interact) => interact() };
      /** @type {PageTool} */
      const adapted = Object.create(tool, {
        execute: {
          value: (/** @type {unknown} */ input, /** @type {object} */ given) =>
            tool.execute?.(input, { ...client, ...given }),
        },
      });
      const outcome = watched(tool, true, () =>
        apply(nativeRegister, context(), [withProtectedResults(adapted), { ...options, signal }]),
      );
      return Object.assign(Promise.resolve(outcome), { unregister: () => stop.abort() });
    },
    unregisterTool(tool) {
      const name = typeof tool === 'string' ? tool : tool.name;
      oldTools.get(name)?.abort();
      oldTools.delete(name);
    },
    clearContext() {
      for (const name of oldTools.keys()) oldMethods.unregisterTool(name);
    },
    provideContext({ tools = [] } = {}) {
      oldMethods.clearContext();
      for (const tool of tools) oldMethods.registerTool(tool).catch(() => {});
    },
  };

  if (!('modelContext' in navigator)) {
    const oldContext = new Proxy(oldMethods, {
      has: (own, key) => key in own || key in context(),
      get(own, key) {
        if (key in own) return get(own, key);
        const member = get(context(), key);
        return typeof member === 'function' ? member.bind(context()) : member;
      },
    });
    defineProperty(Navigator.prototype, 'modelContext', {
      configurable: true,
      enumerable: true,
      get: () => oldContext,
    });
  }

  // A polyfill puts its own object in place of the browser's, and strips hints before it passes a tool on.
  /** @type {WeakSet<object>} */
  const polyfills = new WeakSet();

  /** @param {Partial<ModelContext & OldModelContext> | undefined} polyfill */
  function watchPolyfill(polyfill) {
    if (!polyfill?.registerTool || polyfill instanceof /** @type {Function} */ (Native) || polyfills.has(polyfill))
      return;
    polyfills.add(polyfill);
    const { registerTool, provideContext } = polyfill;
    /** @type {ModelContext["registerTool"]} */
    const register = (tool, ...rest) => watched(tool, false, () => apply(registerTool, polyfill, [tool, ...rest]));
    Reflect.set(polyfill, 'registerTool', register);
    if (!provideContext) return;
    /** @type {OldModelContext["provideContext"]} */
    const provide = (provided) => {
      for (const tool of provided?.tools ?? []) watched(tool, true, () => {});
      return apply(provideContext, polyfill, [provided]);
    };
    Reflect.set(polyfill, 'provideContext', provide);
  }

  Object.defineProperty = new Proxy(defineProperty, {
    apply(define, self, args) {
      if (args[1] === 'modelContext' && (args[0] === document || args[0] === navigator)) watchPolyfill(args[2]?.value);
      return apply(define, self, args);
    },
  });
})();
//# sourceURL=chaperone:register.js
