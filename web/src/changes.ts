import { ask, type Rule, type VerdictChange } from "./api";
import { type Child, el, ruleText } from "./dom";
import type { Editor } from "./editor";
import type { State } from "./state";

const mostShown = 50;

function deciding(rule: Rule | null): Child {
  return rule ? el("code", "", `line ${rule.line}, ${ruleText(rule)}`) : "no rule";
}

function example(c: VerdictChange): HTMLElement {
  return el(
    "div",
    "crawler",
    c.new ? el("span", "tag good", "+ Gains") : el("span", "tag bad", "− Loses"),
    el("code", "", c.url),
    el("p", "soft", "Was ", deciding(c.old_rule), ". Now ", deciding(c.new_rule), "."),
  );
}

export async function showChanges(state: State, _: Editor, signal: AbortSignal): Promise<Child[]> {
  const { same, groups, results } = await ask("diff", { old: state.loaded, new: state.robots }, signal);
  if (same) return [el("div", "card", el("span", "tag good", "✓ The same"), "It is proved that no URL changes verdict for any crawler.")];
  const verdicts = groups.map((g) =>
    el("div", "card", el("p", "", el("b", "", g.who)), g.search && el("p", "", el("span", "tag error", "Search engines lose access"), g.search.slice(0, 5).join(", ")), ...g.changes.map(example)),
  );
  const others = results.flatMap((c) => {
    if (c.kind === "verdict") return [];
    if (c.kind === "inconclusive") return el("div", "card", el("span", "tag warning", "Inconclusive"), `For ${c.agent}, ${c.message}.`);
    return el("div", "card", el("b", "", c.field), `${c.agent ? ` for ${c.agent}` : ""}: ${c.old_value || "none"} → ${c.new_value || "none"}`);
  });
  const cards = [...verdicts, ...others];
  return [
    ...cards.slice(0, mostShown),
    cards.length > mostShown && el("p", "", "There is more, which mayfetch diff lists."),
    el("p", "soft", "Each URL is an example. Crawlers may go on using the old file for 24 hours."),
  ];
}
