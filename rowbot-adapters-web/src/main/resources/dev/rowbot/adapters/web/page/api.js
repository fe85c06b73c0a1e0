// Talks to the server with this device's key.

const KEY = 'rowbot-key';

// Pairing hands the key over in a cookie. It must not stay there, since cookies go to every port of a host.
for (const [name, value] of document.cookie.split('; ').map(cookie => cookie.split('='))) {
  if (name.startsWith(KEY)) {
    localStorage.setItem(KEY, value);
    document.cookie = `${name}=; Path=/; Max-Age=0`;
  }
}

async function request(path, options) {
  const response = await fetch(`/api/${path}`, {
    ...options,
    headers: { Authorization: `Bearer ${localStorage.getItem(KEY)}` },
  }).catch(() => {
    throw new Error('rowbot does not answer. Check that "rowbot serve" is running.');
  });
  if (!response.ok) {
    const { error } = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
    throw Object.assign(new Error(error), { status: response.status });
  }
  return response;
}

/** Sends an object as JSON or a form as it is, and returns the answer. Throws with the server's words. */
export async function api(method, path, body) {
  const response = await request(path, { method, body: body instanceof FormData ? body : JSON.stringify(body) });
  const text = await response.text();
  return text ? JSON.parse(text) : null;
}

/** Yields the server's events as [name, data]. EventSource is of no use here, because it cannot send the key. */
export async function* events(conversation, signal) {
  const query = conversation ? `?${new URLSearchParams({ conversation })}` : '';
  const response = await request(`events${query}`, { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unfinished + chunk.value).split('\n\n');
    unfinished = blocks.pop();
    for (const block of blocks) {
      const event = block.match(/^event: (.*)\ndata: (.*)$/s);
      if (event) yield [event[1], JSON.parse(event[2])];
    }
  }
}
