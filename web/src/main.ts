import { ask } from "./api";
import { showChanges } from "./changes";
import { byId, type Child, el, fill, messageOf, say } from "./dom";
import { Editor } from "./editor";
import { showFindings } from "./findings";
import { connectSwitches, showPolicy } from "./policy";
import { fromFragment, loadDraft, type State, saveDraft } from "./state";
import { showTest } from "./test";
import { connectToolbar } from "./toolbar";
import { showWho } from "./who";

type Panel = (state: State, editor: Editor, signal: AbortSignal) => Promise<Child[]>;

const panels: Record<string, Panel> = { test: showTest, who: showWho, policy: showPolicy, changes: showChanges };
const tabs = Object.keys(panels);
const inputs = ["urls", "agents", "path"] as const;
const typingPause = 120;

const state = loadDraft();
const editor = new Editor(byId("editor"), state.robots, refresh);
let pending = new AbortController();
let timer = 0;
/** The text as this tab last saved or received it. Only an edit may replace the draft of later tabs. */
let settled = state.robots;

function save(): boolean {
  const edited = state.robots !== settled;
  settled = state.robots;
  return saveDraft(state, edited);
}

/** Brings the page up to date once typing pauses. Answers about older text are dropped. */
function refresh(): void {
  state.robots = editor.text;
  if (location.hash) history.replaceState(null, "", location.pathname); // or a reload would bring the link's file back
  pending.abort();
  clearTimeout(timer);
  document.body.ariaBusy = "true";
  timer = setTimeout(update, typingPause);
}

async function update(): Promise<void> {
  pending = new AbortController();
  const { signal } = pending;
  if (!save()) say("The browser will not keep this draft. Download it before you leave.");
  const panel = panels[state.tab]?.(state, editor, signal).catch((error): Child[] => [el("p", "card", el("span", "tag warning", "No answer"), messageOf(error))]);
  await Promise.all([
    showFindings(state, editor, signal).catch((error) => signal.aborted || fill(byId("totals"), `Not checked: ${messageOf(error)}`)),
    panel?.then((children) => signal.aborted || fill(byId(`${state.tab}-results`), ...children)),
  ]);
  if (!signal.aborted) document.body.ariaBusy = "false";
}

function showTab(name: string): void {
  state.tab = tabs.includes(name) ? name : "test";
  for (const tab of tabs) {
    const current = tab === state.tab;
    byId(tab).hidden = !current;
    Object.assign(byId(`tab-${tab}`), { ariaSelected: String(current), tabIndex: current ? 0 : -1 });
  }
  editor.light(null);
  refresh();
}

function showState(): void {
  for (const name of inputs) byId<HTMLInputElement>(name).value = state[name];
  editor.text = state.robots;
  showTab(state.tab);
}

function load(text: string): void {
  state.lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
  editor.text = text.replace(/\r\n?/g, "\n");
  state.loaded = editor.text;
  refresh();
}

async function openLink(fragment: string): Promise<void> {
  try {
    const shared = await fromFragment(fragment);
    if (!shared) return;
    if (shared.robots !== state.robots) say("Opened a shared file. Until you edit it, a new tab still has your own draft.");
    Object.assign(state, shared);
    showState();
    settled = state.robots;
  } catch {
    say("This link is damaged or cut short, so your own draft is shown.");
  }
}

for (const [i, name] of tabs.entries()) {
  byId(`tab-${name}`).addEventListener("click", () => showTab(name));
  byId(`tab-${name}`).addEventListener("keydown", ({ key }) => {
    const to = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[key];
    const next = to === undefined ? undefined : tabs.at(to);
    if (!next) return;
    showTab(next);
    byId(`tab-${next}`).focus();
  });
}
for (const name of inputs) {
  byId(name).addEventListener("input", () => {
    state[name] = byId<HTMLInputElement>(name).value;
    refresh();
  });
}
byId("baseline").addEventListener("click", () => {
  state.loaded = state.robots;
  refresh();
});
addEventListener("pagehide", () => document.body.ariaBusy === "true" && save());
addEventListener("hashchange", () => openLink(location.hash));
connectToolbar(state, load);
connectSwitches(editor, refresh);

const fragment = location.hash;
showState();
await openLink(fragment);
editor.crawlers = (await ask("crawlers", {})).results.filter((c) => !c.agent.includes(" "));
