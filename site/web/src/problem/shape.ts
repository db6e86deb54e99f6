import type { Cell } from "../cell/cell";
import type { ShapePreview } from "../engine/wire";
import { actionButton } from "../lib/dialog";
import { element } from "../lib/dom";
import { reason } from "../lib/errors";
import { lang, siteURL } from "../lib/page";
import { filledCases, type OwnProblem } from "../model/problem";
import { uncalledSolution } from "../model/solution";
import { type Field, field, part, t } from "./parts";

/** How long typing must rest before the shape is tried. */
const restMillis = 400;

/** The shape of the reader's problem: proposed from the samples, tried on them, and shown by inputs made from it. */
export class ShapeEditor {
  readonly element: HTMLElement;
  private readonly text: Field;
  private readonly status = element("div", { "data-role": "shape-status", role: "status" });
  private readonly inputs = element("div", { class: "own-inputs", "data-role": "made-inputs" });
  private readonly propose: HTMLElement;
  /** Only the reader's own edit brings a proposal, so that opening a notebook changes nothing. */
  private mayPropose = false;
  private asked = "";
  private rest: number | undefined;
  private answered: Promise<void> = Promise.resolve();

  constructor(
    private readonly cell: Cell,
    private readonly problem: () => OwnProblem,
    private readonly change: (changed: Partial<OwnProblem>, typed: boolean) => void,
  ) {
    this.text = field("problem-shape", t("shape"), (shape) => change({ shape, proposed: undefined }, true));
    this.text.element.firstElementChild?.classList.add("own-unseen");
    this.propose = actionButton("propose-shape", t("propose"), () => {
      const isBlank = !problem().shape?.trim();
      this.mayPropose = true;
      change({ shape: undefined, proposed: undefined }, isBlank);
      this.text.area.focus();
    });
    const manual = element("a", { href: siteURL("docs/shapes.html"), target: "_blank" }, t("manual"));
    const about = element("span", {}, t("shapeAbout"), " ", manual);
    this.element = part(t("shape"), about, this.text.element, this.status, this.inputs, this.propose);
    // The samples are read anew when they become a function's arguments.
    for (const event of ["options", "source"] as const) cell.on(event, () => this.mayPropose && this.show());
  }

  /** To be called before the reader's change to the cases. */
  followCases(): void {
    this.mayPropose = true;
  }

  show(): void {
    const { shape, proposed } = this.problem();
    this.text.show(shape ?? "");
    this.propose.hidden = shape === undefined || proposed === true;
    clearTimeout(this.rest);
    this.rest = setTimeout(() => void this.settle(), restMillis);
  }

  /** Resolves when any proposal that is due has been made. */
  settle(): Promise<void> {
    const question = this.question();
    if (JSON.stringify(question) !== this.asked) this.answered = this.ask(question);
    return this.answered;
  }

  private question(): { shape: string; samples: string[]; names: string[]; proposes: boolean; call: string } {
    const problem = this.problem();
    const cases = filledCases(problem).filter(({ stdin }) => stdin.trim() !== "");
    const proposes = this.mayPropose && (problem.shape === undefined || problem.proposed === true);
    const [samples, names] = [cases.map(({ stdin }) => stdin), cases.map(({ name }) => name)];
    const shape = proposes ? "" : (problem.shape ?? "").trimEnd();
    const { options, source } = this.cell;
    return { shape, samples, names, proposes, call: options.call || uncalledSolution(source) };
  }

  private async ask(question: ReturnType<ShapeEditor["question"]>): Promise<void> {
    const { shape, samples, names, proposes, call } = question;
    const asked = JSON.stringify(question);
    this.asked = asked;
    const nothing: ShapePreview = { shape: "", misfits: [], inputs: [] };
    const needless = proposes ? samples.length === 0 : shape === "";
    let preview = nothing;
    try {
      if (!needless) preview = await this.cell.engine.shape({ shape, samples, lang, call });
    } catch (error) {
      this.asked = "";
      this.status.replaceChildren(element("p", { "data-tone": "failed" }, reason(error)));
      return;
    }
    if (JSON.stringify(this.question()) !== asked) {
      if (this.asked === asked) this.asked = "";
      return;
    }
    if (proposes) this.change({ shape: preview.shape.trimEnd() || undefined, proposed: true }, true);
    const faults = [
      ...(preview.fault ? [t("shapeFault", { reason: preview.fault })] : []),
      ...preview.misfits.flatMap((misfit, i) =>
        misfit ? [t("misfit", { number: names[i] ?? "", reason: misfit })] : [],
      ),
    ];
    const good = this.problem().proposed ? "proposed" : samples.length > 0 ? "fits" : "readable";
    const words = needless ? "" : t(preview.shape ? good : "noProposal");
    this.text.area.setAttribute("aria-invalid", String(faults.length > 0));
    this.status.replaceChildren(
      ...(faults.length > 0
        ? faults.map((fault) => element("p", { "data-tone": "failed" }, fault))
        : [element("p", {}, words)]),
    );
    const made = preview.inputs.map((input) => element("pre", { tabindex: "0" }, input));
    this.inputs.replaceChildren(
      ...(made.length > 0 ? [element("span", { class: "pane-name" }, t("made")), ...made] : []),
    );
  }
}
