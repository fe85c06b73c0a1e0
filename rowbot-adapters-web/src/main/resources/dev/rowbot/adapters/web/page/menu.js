// A conversation's menu, and the dialogs that it opens.

import { api } from './api.js';
import { html, useState } from './preact.js';
import { attempt, state, useFetched } from './state.js';
import { Dialog, IconButton, Rows } from './widgets.js';

export function Menu({ conversation }) {
  const [dialog, setDialog] = useState();
  const { panels, local } = state.session;
  const entry = (label, Content, props) =>
    html`<button class="plain" popovertarget="menu" popovertargetaction="hide" onClick=${() => setDialog(html`<${Content} ...${props} id=${conversation.id} onClose=${() => setDialog()} />`)}>${label}</button>`;
  return html`<${IconButton} icon="more" label="More" popovertarget="menu" />
    <div id="menu" popover="auto">
      ${panels.map(panel => entry(panel.title, Panel, { panel }))} ${local && entry('Interactive terminal', Terminal)}
      ${!conversation.parent && entry('Delete conversation', Delete)}
    </div>
    ${dialog}`;
}

function Panel({ id, panel, onClose }) {
  const [removed, setRemoved] = useState(0);
  const path = `conversations/${id}/panels/${panel.name}`;
  const rows = useFetched(path, removed);
  const remove = row => attempt(() => api('DELETE', `${path}?${new URLSearchParams({ row: row.id })}`)).then(() => setRemoved(count => count + 1));
  return html`<${Dialog} title=${panel.title} onClose=${onClose}>
    <p class="faint">${panel.note}</p>
    ${rows && html`<${Rows} rows=${rows} action=${row => html`<button aria-label="Remove ${row.title}" onClick=${() => remove(row)}>Remove</button>`} />`}
  <//>`;
}

const Terminal = ({ onClose }) =>
  html`<${Dialog} title="Interactive terminal" onClose=${onClose}>
    <p>The terminal is only in the terminal app. Run <code>rowbot</code> and type <code>/terminal</code>.</p>
  <//>`;

function Delete({ id, onClose }) {
  const remove = () => attempt(() => api('DELETE', `conversations/${id}`).then(() => (location.hash = '#/')));
  return html`<${Dialog}
    title="Delete this conversation?"
    onClose=${onClose}
    actions=${html`<button onClick=${onClose}>Cancel</button><button class="danger" onClick=${remove}>Delete</button>`}
  >
    <p>Its turn and its background processes stop, and its messages and files are removed for good.</p>
  <//>`;
}
