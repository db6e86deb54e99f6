import type { Call } from "../model/calls";
import type { Scopes } from "../model/scope";
import { letterOf, valueText } from "../model/values";
import { t } from "./names";
import { type Chip, Strip } from "./strip";

const letterWidth = 6.7;
/** The rows of a call stack that stands in for a picture. */
const tallRows = 8;

/** The calls under way, each with its arguments. */
export class CallsView {
  private readonly strip = new Strip("calls");
  readonly element = this.strip.element;
  /** In letters. It only grows, so that the chips stay put. */
  private longest = 6;

  constructor(private readonly scopes: Scopes) {}

  /** `tall` lists them downwards, for a run that has nothing else to show. */
  show(stack: readonly Call[], width: number, tall: boolean): void {
    const chip = (at: number): Chip => {
      const call = stack[at] as Call;
      const name = call.name.replace(/^main\./, "");
      const given = this.scopes.argumentsOf(call).flatMap(({ name, type, value }) => {
        if (value === undefined) return tall ? [name] : [];
        return [`${name}=${letterOf(type, value) ?? valueText(value, 20)}`];
      });
      const look = at === stack.length - 1 ? "fresh" : "";
      return tall ? { name, note: `(${given.join(", ")})`, look } : { name, note: given.join(" "), look };
    };
    if (stack.length > 0) {
      const { name, note } = chip(stack.length - 1);
      this.longest = Math.max(this.longest, name.length, note.length);
    }
    const chipWidth = Math.ceil(this.longest * letterWidth) + 14;
    const room = tall ? tallRows : Math.max(3, Math.floor(width / (chipWidth + 4)));
    this.element.toggleAttribute("data-tall", tall);
    this.element.style.setProperty("--chip", `${chipWidth}px`);
    const hint = t(tall ? "callsEndsBelow" : "callsEnds");
    this.strip.show({
      title: t("calls"),
      hint,
      length: stack.length,
      chip,
      room,
      beforeGap: room > 4 ? 1 : 0,
    });
  }
}
