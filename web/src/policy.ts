import { ask } from "./api";
import { byId, type Child, el, fill, messageOf, say } from "./dom";
import type { Editor } from "./editor";
import type { State } from "./state";
import { ofClass, tallyTag } from "./who";

const switches = [
  ["ai-training", "Block AI training", "Asks that pages be kept out of new models. It also ends grounding in Gemini."],
  ["ai-search", "Block AI search", "Answer engines stop reading the site, and so may stop citing it."],
  ["ai-user", "Block user-triggered fetchers", "Assistants are asked not to open a page even when a person asks them to. Many ignore that."],
].map(([purpose = "", title = "", effect = ""]) => {
  const input = el("input", "");
  Object.assign(input, { type: "checkbox", role: "switch", id: `block-${purpose}` });
  const tally = el("span", "");
  byId("switches").append(el("label", "card switch", input, el("div", "", el("b", "", `${title} `), tally, el("p", "soft", effect))));
  return { purpose, input, tally, open: false };
});

/** What the latest switch led to, while the file is still what it wrote. */
let outcome = { robots: "", notes: [] as Child[] };

function list(title: string, items: string[]): Child[] {
  return items.length ? [el("h3", "", title), el("ul", "", ...items.map((item) => el("li", "", item)))] : [];
}

export function connectSwitches(editor: Editor, refresh: () => void): void {
  let queue = Promise.resolve();
  for (const changed of switches) {
    changed.input.addEventListener("change", () => {
      changed.open = !changed.input.checked;
      const block = switches.filter((s) => s.input.checked).map((s) => s.purpose);
      const allow = switches.filter((s) => s.open).map((s) => s.purpose);
      queue = queue.then(async () => {
        try {
          const robots = editor.text;
          const made = await ask("generate", { robots, block, allow });
          if (editor.text !== robots) throw new Error("the file was edited meanwhile");
          outcome = { robots: made.robots, notes: [...list("Changes to your lines", made.edits), ...list("What it opens that was closed", made.opens), ...list("What it cannot stop", made.limits), ...list("What it costs", made.costs)] };
          editor.text = made.robots;
        } catch (error) {
          say(`Nothing was changed: ${messageOf(error)}.`);
        }
        refresh();
      });
    });
  }
}

export async function showPolicy(state: State, _: Editor, signal: AbortSignal): Promise<Child[]> {
  const { results } = await ask("who", { robots: state.robots }, signal);
  for (const s of switches) {
    const crawlers = ofClass(results, s.purpose);
    const closed = crawlers.filter((c) => c.site === "closed").length;
    s.input.checked = closed === crawlers.length;
    s.open = closed === 0;
    fill(s.tally, tallyTag(closed, crawlers.length));
  }
  return outcome.robots === state.robots ? outcome.notes : [];
}
