import { launch } from 'puppeteer-core';
import { serve } from './serve.ts';

serve(async (executablePath) => {
  const browser = await launch({ executablePath, headless: true, pipe: true });
  const [page] = await browser.pages();
  if (!page) throw new Error('the browser has no tab');
  const tools = () => page.webmcp.tools();
  return {
    tools,
    open: (url) => page.goto(url),
    call: async (name, input) =>
      tools()
        .find((tool) => tool.name === name)
        ?.execute(input),
    close: () => browser.close(),
  };
});
