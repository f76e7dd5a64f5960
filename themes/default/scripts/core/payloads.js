// Data files. Each is a script that sets its element's `payload`, since `fetch` fails on file://.
{
  const promisesByPath = new Map();

  /** Decodes and inflates `base64`, and returns the bytes as a Response. */
  fcasite.decompressBase64 = (base64) => {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
  };

  /** Runs the script at `path` and resolves to its payload. single/bundle.js overrides this. */
  fcasite.runScript = (path) =>
    new Promise((resolve, reject) => {
      const element = document.createElement("script");
      element.onload = () => resolve(element.payload);
      element.onerror = () => reject(new Error(`Failed to load the script ${path}`));
      element.src = fcasite.links.getFileUrl(path);
      document.head.append(element);
    });

  /** Resolves to the payload of `path`, converted by `decode`. Only a success is cached. */
  fcasite.loadPayload = (path, decode) => {
    if (!promisesByPath.has(path)) {
      promisesByPath.set(path, fcasite.runScript(path).then(decode));
      promisesByPath.get(path).catch(() => promisesByPath.delete(path));
    }
    return promisesByPath.get(path);
  };
}
