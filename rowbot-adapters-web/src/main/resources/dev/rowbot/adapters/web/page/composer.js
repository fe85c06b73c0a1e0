// The message box, with its attachments, the Approvals control and Stop.

import { api } from './api.js';
import { html, useLayoutEffect, useRef, useState } from './preact.js';
import { attempt, linkTo, state, update } from './state.js';
import { Dialog, Icon, IconButton, Prose } from './widgets.js';

const LEVELS = { ask: 'Ask', auto: 'Auto', 'hands-off': 'Hands-off', block: 'Block' };
const MOST_BYTES = 100 << 20;
const hasKeyboard = matchMedia('(hover: hover)').matches;

/** Unsent words, by conversation, so that looking elsewhere loses none. */
const drafts = new Map();

const setLevel = (id, level) => api('PUT', `conversations/${id}/level`, { level, accept: level === 'hands-off' });

/** Without a conversation, the first message starts one. */
export function Composer({ conversation, onSend }) {
  const [text, setText] = useState(drafts.get(conversation?.id) ?? '');
  const [files, setFiles] = useState([]);
  const [firstLevel, setFirstLevel] = useState(state.session.level);
  const [sending, setSending] = useState(false);
  const box = useRef();
  const picker = useRef();
  const started = useRef();

  drafts.set(conversation?.id, text);
  useLayoutEffect(() => void (hasKeyboard && box.current.focus()), []);
  useLayoutEffect(() => {
    box.current.style.height = '0';
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);

  const hasMessage = Boolean(text.trim() || files.length);
  const busy = ['running', 'waiting'].includes(conversation?.status) || conversation?.approvals.length > 0;

  async function deliver() {
    // The server would refuse these before it has read them, which a browser reports as a lost connection.
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error('Attachments take 100 MB at most. Put more in the workspace.');
    const id = conversation?.id ?? (started.current ??= (await api('POST', 'conversations')).id);
    // The server may have restarted at another level. Only Hands-off is left to it, since no other device may choose that.
    const inherited = firstLevel === 'hands-off' && state.session.level === 'hands-off';
    if (!conversation && !inherited) await setLevel(id, firstLevel);
    const form = new FormData();
    form.set('text', text);
    files.forEach(file => form.append('files', file));
    await api('POST', `conversations/${id}/messages`, form);
    drafts.delete(conversation?.id);
    setText(typed => (typed.startsWith(text) ? typed.slice(text.length) : typed));
    setFiles([]);
    onSend?.();
    location.hash = linkTo(id);
  }

  async function send(event) {
    event.preventDefault();
    if (sending || !hasMessage) return;
    setSending(true);
    await attempt(deliver);
    setSending(false);
  }

  function sendOnEnter(event) {
    if (event.key !== 'Enter') return;
    // With a message at hand, Ctrl+Enter must not reach the approval card.
    if (hasMessage) event.stopPropagation();
    if (hasKeyboard && !event.shiftKey && !event.isComposing) send(event);
  }

  function attach(event, chosen) {
    if (!chosen.length) return;
    event.preventDefault();
    setFiles([...files, ...chosen]);
    picker.current.value = '';
  }

  return html`<form
    class="composer"
    onSubmit=${send}
    onPaste=${event => attach(event, event.clipboardData.files)}
    onDragOver=${event => event.preventDefault()}
    onDrop=${event => attach(event, event.dataTransfer.files)}
  >
    <div class="chips">
      ${conversation?.chips.map(chip => html`<span class="chip accent">${chip}</span>`)}
      ${files.map(
        file => html`<span class="chip">
          <span class="clipped">${file.name}</span>
          <${IconButton} icon="close" label="Remove ${file.name}" onClick=${() => setFiles(files.filter(other => other !== file))} />
        </span>`,
      )}
    </div>
    <textarea
      ref=${box}
      rows="1"
      aria-label="Message"
      placeholder=${busy ? 'Add to what rowbot is doing…' : 'Ask rowbot to do something…'}
      value=${text}
      onInput=${event => setText(event.target.value)}
      onKeyDown=${sendOnEnter}
    />
    <div class="controls">
      <input type="file" multiple hidden ref=${picker} onChange=${event => attach(event, event.target.files)} />
      <${IconButton} icon="attach" label="Attach files" onClick=${() => picker.current.click()} />
      <${LevelControl}
        level=${conversation?.level ?? firstLevel}
        shared=${conversation?.shared}
        onChoose=${level => (conversation ? attempt(() => setLevel(conversation.id, level)) : setFirstLevel(level))}
      />
      <span class="grow" />
      ${busy &&
      html`<button type="button" onClick=${() => attempt(() => api('POST', `conversations/${conversation.id}/stop`))}><${Icon} name="stop" />Stop</button>`}
      <button class="primary round" aria-label="Send" disabled=${sending || !hasMessage}><${Icon} name="send" /></button>
    </div>
  </form>`;
}

function LevelControl({ level, shared, onChoose }) {
  const [asking, setAsking] = useState(false);
  const { local, handsOffNotice } = state.session;
  const whyNot = shared ? 'not in a shared chat' : !local && 'only at the computer';

  function choose({ target }) {
    const chosen = target.value;
    // The control shows the level in force, and follows once the server has taken the choice.
    target.value = level;
    if (chosen === 'hands-off' && handsOffNotice) setAsking(true);
    else onChoose(chosen);
  }

  function turnOn() {
    setAsking(false);
    update({ session: { ...state.session, handsOffNotice: null } });
    onChoose('hands-off');
  }

  return html`<label class="level ${level}">
      <${Icon} name=${level === 'hands-off' ? 'warning' : 'shield'} />
      <span>Approvals</span>
      <select value=${level} onChange=${choose} aria-label="Approvals">
        ${Object.entries(LEVELS).map(([word, label]) => {
          const barred = word === 'hands-off' && word !== level && whyNot;
          return html`<option value=${word} disabled=${Boolean(barred)}>${barred ? `${label} (${barred})` : label}</option>`;
        })}
      </select>
    </label>
    ${asking &&
    html`<${Dialog}
      title="Turn on Hands-off?"
      onClose=${() => setAsking(false)}
      actions=${html`<button type="button" onClick=${() => setAsking(false)}>Cancel</button>
        <button type="button" class="caution" onClick=${turnOn}>Turn on</button>`}
    >
      <${Prose} nodes=${handsOffNotice} />
    <//>`}`;
}
