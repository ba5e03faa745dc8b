import { once } from 'node:events';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import { shadersForEsbuild } from '../../scripts/shaders.mjs';

/** A module with all that it imports, shaders included, as the text of one. */
export async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    plugins: [shadersForEsbuild()],
    external: ['node:*'],
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

/** Runs a module in an empty page. `call(name, ...args)` calls one of its exports there. */
export async function openModule(browser, entry) {
  const code = await bundle(entry);
  // WebGPU needs a secure context, which loopback is, and isolation gives the page a fine clock.
  const server = createServer((request, response) => {
    const script = request.url === '/module.js';
    response.writeHead(200, {
      'content-type': script ? 'text/javascript' : 'text/html',
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    });
    response.end(script ? code : '<!doctype html><title>Hoverline</title>');
  }).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const module = await page.evaluateHandle("import('/module.js')");
    const call = (name, ...args) =>
      module.evaluate((exports, key, values) => exports[key](...values), name, args);
    return { page, call };
  } finally {
    server.close().closeAllConnections();
  }
}
