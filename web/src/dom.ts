import type { Group, Rule } from "./api";

export type Child = Node | string | false | undefined | null;

/** Makes an element. Strings become text, never markup. */
export function el<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: Child[]): HTMLElementTagNameMap[K] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  fill(node, ...children);
  return node;
}

export function fill(node: Element, ...children: Child[]): void {
  node.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function button(className: string, label: string, onClick: () => void): HTMLButtonElement {
  const node = el("button", className, label);
  node.addEventListener("click", onClick);
  return node;
}

export function say(message: string): void {
  byId("status").textContent = message;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function verdictTag(allowed: boolean): HTMLElement {
  return allowed ? el("span", "tag good", "✓ Allowed") : el("span", "tag bad", "✕ Blocked");
}

export function ruleText(rule: Rule): string {
  return `${rule.allow ? "Allow" : "Disallow"}: ${rule.pattern}`;
}

export function groupText(group: Group): string {
  return { named: "its own group", fallback: `the group of ${group.token}`, star: "the * group", none: "no group" }[group.kind];
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}
