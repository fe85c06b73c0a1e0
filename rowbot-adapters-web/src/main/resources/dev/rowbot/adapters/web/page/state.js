// What the page knows, kept up to date by the event stream.

import { api, events } from './api.js';
import { useLayoutEffect, useState } from './preact.js';

const NO_PROGRESS = { nodes: [], outputs: {}, notice: '' };

export const state = {
  /** 'connecting', 'live', 'lost' or 'unpaired' */
  connection: 'connecting',
  view: 'overview',
  /** The id of the conversation in view. */
  watched: undefined,
  session: undefined,
  attention: undefined,
  conversations: [],
  processes: { processes: [], warnings: [] },
  deliveries: undefined,
  announcement: undefined,
  /** Undefined until it has arrived, and null if there is none. */
  conversation: undefined,
  items: new Map(),
  progress: NO_PROGRESS,
  notices: [],
};

let redraw = () => {};
let stream = new AbortController();
let lastNotice = 0;

export function update(changes) {
  Object.assign(state, changes);
  redraw();
}

/** Draws the calling component again whenever the state changes. */
export function useLiveState() {
  const [, setToken] = useState();
  redraw = () => setToken({});
}

/** Returns what a GET of `path` last answered, asking again when `reasons` change. A null path asks nothing. */
export function useFetched(path, ...reasons) {
  const [answer, setAnswer] = useState();
  useLayoutEffect(() => {
    let wanted = true;
    if (path) attempt(() => api('GET', path).then(value => wanted && setAnswer(value)));
    return () => (wanted = false);
  }, [path, ...reasons]);
  return answer;
}

/** Runs `work`, and tells the user if it fails. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    notify({ kind: 'error', text: error.message });
  }
}

/** Floats a notice in place of the last one of its kind. That of a file or a message stays, since no badge counts those. */
function notify(notice) {
  const id = ++lastNotice;
  update({ notices: [...state.notices.filter(other => other.kind !== notice.kind), { ...notice, id }] });
  if (['approval', 'error'].includes(notice.kind)) setTimeout(() => dismiss(id), 12_000);
}

export function dismiss(id) {
  update({ notices: state.notices.filter(notice => notice.id !== id) });
}

export function linkTo(conversation) {
  return `#/chat/${conversation}`;
}

export function titleOf(conversation) {
  return state.conversations.find(({ id }) => id === conversation)?.title || conversation;
}

const receivers = {
  ready: () => ({ connection: 'live' }),
  items: items => ({ items: new Map([...state.items, ...items.map(item => [item.id, item])]) }),
  attention(attention) {
    const { latest } = attention;
    const newest = Math.max(state.attention?.newest ?? 0, Date.parse(latest?.waitingSince) || 0);
    if (state.attention && newest > state.attention.newest && latest.conversation !== state.watched) {
      notify({ kind: 'approval', text: `New approval: ${latest.title}`, action: 'Review', href: linkTo(latest.conversation) });
    }
    const stale = notice => notice.kind === 'approval' && !attention.count;
    return { attention: { ...attention, newest }, notices: state.notices.filter(notice => !stale(notice)) };
  },
  deliveries(deliveries) {
    const fresh = deliveries.filter(file => file.url && state.deliveries?.every(({ id }) => id !== file.id));
    if (fresh.length) {
      const what = fresh.length === 1 ? fresh[0].name : `${fresh.length} files`;
      notify({ kind: 'delivery', text: `rowbot sent you ${what}`, action: 'Open', href: linkTo(fresh[0].conversation) });
    }
    return { deliveries };
  },
  announcement(announcement) {
    const { conversation, step, text } = announcement;
    if (step && state.announcement && step !== state.announcement.step) notify({ kind: 'message', text, action: 'Open', href: linkTo(conversation) });
    return { announcement };
  },
};

/** Follows the server until the next call. A hidden tab only looks in now and then: a browser has six connections for all its tabs. */
async function follow() {
  stream.abort();
  const { signal } = (stream = new AbortController());
  while (!signal.aborted) {
    const visit = new AbortController();
    const leave = () => visit.abort();
    signal.addEventListener('abort', leave);
    await listen(visit);
    signal.removeEventListener('abort', leave);
    if (state.connection === 'unpaired') return;
    await new Promise(resolve => setTimeout(resolve, document.hidden ? 3000 : 700));
  }
}

async function listen(visit) {
  try {
    if (state.connection !== 'live') update({ session: await api('GET', 'session') });
    for await (const [name, data] of events(document.hidden ? undefined : state.watched, visit.signal)) {
      if (visit.signal.aborted) return;
      update(receivers[name]?.(data) ?? { [name]: data });
      if (name === 'ready' && document.hidden) return visit.abort();
    }
    update({ connection: 'lost' });
  } catch (error) {
    if (!visit.signal.aborted) update({ connection: error.status === 401 ? 'unpaired' : 'lost' });
  }
}

function navigate() {
  const [, view, watched] = location.hash.split('/');
  update({ view: view || 'overview' });
  if (watched === state.watched) return;
  const notices = state.notices.filter(({ href }) => href !== linkTo(watched));
  update({ watched, notices, conversation: undefined, items: new Map(), progress: NO_PROGRESS });
  follow();
}

addEventListener('hashchange', navigate);
document.addEventListener('visibilitychange', follow);
follow();
navigate();
