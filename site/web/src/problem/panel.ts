// Under a notebook's cell: the reader's own problem, and the button that judges the cell on it.
import type { Cell } from "../cell/cell";
import type { JudgeRequest } from "../engine/judge";
import { actionButton } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { type Notebook, newEntry } from "../model/notebook";
import {
  blankProblem,
  filledCases,
  type HelperRole,
  helperRoles,
  type OwnProblem,
  readProblem,
  writeProblem,
} from "../model/problem";
import { uncalledSolution } from "../model/solution";
import { core } from "../notebook/core";
import { field, part, t } from "./parts";
import { ShapeEditor } from "./shape";

/** Stands among the ids of cells, none of which has a plus. */
const newCell = "+";

const starters: Record<HelperRole, () => string> = {
  reference: () => `// ${t("referenceStarter")}\n`,
  generator: () => `// ${t("generatorStarter")}
var seed, size int
fmt.Scan(&seed, &size)
random := rand.New(rand.NewSource(int64(seed)))
fmt.Println(1 + random.Intn(size))`,
  checker: () => `// ${t("checkerStarter")}
var inputLines, answerLines, outputLines int
fmt.Scan(&inputLines, &answerLines, &outputLines)
os.Exit(1)`,
};

class ProblemPanel {
  readonly details = element("details", { "data-role": "own-problem" });
  private readonly summary = element("summary");
  private readonly list = element("div", { "data-role": "own-cases" });
  private readonly rows: { root: HTMLElement; show(stdin: string, want: string): void }[] = [];
  private readonly selects = new Map<HelperRole, HTMLSelectElement>();
  private readonly shape: ShapeEditor;
  private readonly root = element("div", { class: "own-problem" });

  constructor(
    private readonly cell: Cell,
    private readonly notebook: Notebook,
    private readonly siblings: () => Cell[],
  ) {
    this.shape = new ShapeEditor(
      cell,
      () => this.problem,
      (changed, typed) => this.change(changed, typed),
    );
    const add = actionButton("add-case", t("addCase"), () => {
      this.change({ cases: [...this.problem.cases, ...blankProblem.cases] });
      this.list.lastElementChild?.querySelector("textarea")?.focus();
    });
    const more = element("details", {}, element("summary", {}, t("more")));
    more.append(this.helper("generator"), this.helper("checker"));
    more.open = Boolean(this.problem.generator || this.problem.checker);
    const remove = actionButton("remove-problem", t("removeProblem"), () => {
      cell.work.setProblem(undefined, false);
      find(cell.root, '[data-action="run"]').focus();
    });
    this.details.append(
      this.summary,
      part(t("cases"), t("casesAbout"), this.list, add),
      this.helper("reference"),
      this.shape.element,
      more,
      remove,
    );
    this.details.addEventListener("toggle", () => this.show());
    const submit = core.submitButton(cell, async () => {
      // Or it would print nothing, and be called wrong for that.
      cell.work.setOptions({ call: cell.options.call || uncalledSolution(cell.source) });
      await this.shape.settle();
      const request = this.request();
      return {
        judge: (advance, signal) => cell.engine.judge(request, advance, signal),
        isCurrent: () => this.isCurrent(request),
        shape: request.shape,
        doubt: this.problem.proposed ? t("doubt") : undefined,
      };
    });
    this.root.append(this.details, submit);
    find(cell.root, '[data-role="notice"]').before(this.root);
    cell.on("program", () => this.showHelpers());
  }

  show(): void {
    const { problem, rows } = this;
    this.root.hidden = this.cell.work.draft.problem === undefined;
    this.summary.textContent = t("title", { count: filledCases(problem).length });
    while (rows.length > problem.cases.length) rows.pop()?.root.remove();
    problem.cases.forEach(({ stdin, want }, i) => {
      rows[i] ??= this.row(i);
      rows[i].show(stdin, want);
    });
    this.showHelpers();
    if (this.details.open && !this.root.hidden) this.shape.show();
  }

  private get problem(): OwnProblem {
    return readProblem(this.cell.work.draft.problem) ?? blankProblem;
  }

  /** What is not typed over is set aside, and so is a stored problem that cannot be read. */
  private change(changed: Partial<OwnProblem>, typed = true): void {
    const { work } = this.cell;
    const readable = readProblem(work.draft.problem) !== undefined;
    work.setProblem(writeProblem({ ...this.problem, ...changed }), typed && readable);
  }

  private row(index: number): ProblemPanel["rows"][number] {
    const number = index + 1;
    const [stdin, want] = (["stdin", "want"] as const).map((name) =>
      field(`case-${name}`, t(name, { number }), (text) => {
        this.shape.followCases();
        this.change({
          cases: this.problem.cases.map((each, i) => (i === index ? { ...each, [name]: text } : each)),
        });
      }),
    );
    const remove = actionButton("remove-case", "×", () => {
      const { cases } = this.problem;
      const blank = cases[index]?.stdin === "" && cases[index]?.want === "";
      this.shape.followCases();
      this.change({ cases: cases.filter((_, i) => i !== index) }, blank);
      find(this.details, '[data-action="add-case"]').focus();
    });
    Object.assign(remove, { title: t("removeCase", { number }), ariaLabel: t("removeCase", { number }) });
    const root = element("div", { class: "own-case" }, stdin?.element ?? "", want?.element ?? "", remove);
    this.list.append(root);
    return {
      root,
      show: (input, answer) => {
        stdin?.show(input);
        want?.show(answer);
      },
    };
  }

  private helper(role: HelperRole): HTMLElement {
    const select = element("select", { "data-role": role, "aria-label": t(role) });
    select.addEventListener("change", () => {
      if (select.value !== newCell) return this.change({ [role]: select.value || undefined });
      const { cell, notebook } = this;
      // It stands alone, or the judged cell would be replayed and take its input.
      const fields = { uses: [], under: notebook.entry(cell.id)?.under };
      const [id] = notebook.add([newEntry("cell", { source: starters[role]() }, fields)], cell.id);
      this.change({ [role]: id });
      const added = this.siblings().find((each) => each.id === id);
      if (added) core.focusEditor(added);
    });
    this.selects.set(role, select);
    return part(t(role), t(`${role}About`), select);
  }

  private showHelpers(): void {
    if (!this.details.open) return;
    const others = this.siblings().filter((each) => each !== this.cell);
    for (const [role, select] of this.selects) {
      const chosen = this.problem[role] ?? "";
      const options = [
        new Option(t("none"), ""),
        ...others.map(({ id }) => new Option(t("cell", { id }), id)),
        new Option(t("newCell"), newCell),
      ];
      if (!options.some(({ value }) => value === chosen))
        options.push(new Option(t("removedCell", { id: chosen }), chosen));
      if (select.textContent !== options.map(({ text }) => text).join("")) select.replaceChildren(...options);
      select.value = chosen;
    }
  }

  /** Throws what keeps the cell from being judged as the reader meant. */
  private request(): JudgeRequest {
    const { cell, problem } = this;
    const { stdin: _stdin, shape: _shape, ...program } = cell.request();
    const cases = filledCases(problem);
    const unanswered = cases.find(({ want }) => want.trim() === "");
    if (unanswered) throw new Error(t("noAnswer", { number: unanswered.name }));
    const request: JudgeRequest = { ...program, cases, shape: problem.shape ?? "" };
    for (const role of helperRoles) {
      const id = problem[role];
      if (!id) continue;
      const helper = this.siblings().find((each) => each.id === id && each !== cell);
      if (!helper?.source.trim()) throw new Error(t("helperGone", { id, role: t(role) }));
      request[role] = helper.source;
      if (role !== "reference") continue;
      // What is trusted must not lean on what is being judged.
      const apart = [cell.id, problem.generator, problem.checker];
      const seen = helper.uses
        .filter(({ id }) => !apart.includes(id))
        .map(({ id, source }) => ({ id, source }));
      request[helper.replays ? "referenceAbove" : "referenceUses"] = seen;
    }
    if (cases.length === 0 && !(request.reference && (request.shape?.trim() || request.generator)))
      throw new Error(t("noCase"));
    return request;
  }

  private isCurrent(judged: JudgeRequest): boolean {
    try {
      return JSON.stringify(this.request()) === JSON.stringify(judged);
    } catch {
      return false;
    }
  }
}

/** `siblings` lists the cells that may serve as its reference, generator or checker. */
export function attachProblem(cell: Cell, notebook: Notebook, siblings: () => Cell[]): void {
  const { work } = cell;
  const start = element("button", { type: "button", "data-action": "own-problem" }, t("start"));
  let panel: ProblemPanel | undefined;
  let shown: string | undefined;
  const show = (): void => {
    const { problem } = work.draft;
    if (problem === shown) return;
    const appears = shown === undefined;
    shown = problem;
    start.hidden = problem !== undefined;
    panel ??= new ProblemPanel(cell, notebook, siblings);
    if (appears) panel.details.open = filledCases(readProblem(problem) ?? blankProblem).length === 0;
    panel.show();
    cell.refresh();
  };
  start.addEventListener("click", () => {
    work.setProblem(writeProblem(blankProblem), true);
    panel?.details.querySelector("textarea")?.focus();
  });
  find(cell.root, '.cell-bar [data-action="format"]').after(start);
  work.on("change", show);
  show();
}
